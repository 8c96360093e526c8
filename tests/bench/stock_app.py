"""The yardstick: a Textual app of stock widgets. `x` edits one cell of its table."""

import sys

from textual.app import App
from textual.widgets import DataTable, Footer, Header, Input


class Stock(App):
    CSS = "DataTable { height: 1fr; }"
    BINDINGS = (("x", "edit", "Edit"),)
    hits = 999

    def compose(self):
        yield from (Header(), DataTable(cursor_type="row"), Input(), Footer())

    def on_mount(self):
        table = self.query_one(DataTable)
        table.add_columns("Count", "Name", "Hits", "Defense", "Conditions")
        table.add_rows((12, f"Walker {n}", self.hits, 15, "prone") for n in range(int(sys.argv[1])))

    def action_edit(self):
        self.hits -= 1
        self.query_one(DataTable).update_cell_at((0, 2), self.hits)


if __name__ == "__main__":
    Stock().run()
