"""The players' browsers. The screen needs only `sharing.Sharing`, and imports it on first use."""
