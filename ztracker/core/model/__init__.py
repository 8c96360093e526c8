"""What a campaign is made of. All that is saved is here, and none of it plays any rule."""
