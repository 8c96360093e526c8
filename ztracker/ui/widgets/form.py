"""A form, shown with Textual's widgets. They follow the form's state, and hold none themselves."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Grid, Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.geometry import Offset
from textual.suggester import SuggestFromList
from textual.widget import Widget
from textual.widgets import Button, Input, Label, OptionList, Select

from ztracker.ui.pages.form import ButtonField, ChoiceField, Control, Form, Group, TextField


class FormView(Vertical):
    DEFAULT_CSS = """
    FormView {
        layer: menu;
        dock: top;
        align: center middle;
        background: $paper;

        #frame {
            max-width: 100%;
            height: auto;
            max-height: 100%;
            padding: 0 1;
            border: round $focus;
            border-title-color: $title;
            border-title-style: bold;
            border-subtitle-color: $party;
            scrollbar-size-vertical: 1;
            scrollbar-color: $frame;
            scrollbar-background: $paper;
        }
        .band { height: auto; }
        Grid { height: auto; grid-rows: 1; grid-gutter: 0 1; }
        Grid.titled { border: round $frame; border-title-color: $title; }
        Grid.plain { grid-gutter: 1 1; margin: 1 1 0 1; }
        Label { text-wrap: nowrap; text-overflow: ellipsis; }
        Input, Select > SelectCurrent { background: $chosen; }
        .striped, .striped > SelectCurrent { background: $chosen 60%; }
        Input { text-style: bold; }
        Input > .input--placeholder, Input > .input--suggestion {
            color: $dim;
            text-style: not bold;
        }
        #frame Input:focus, #frame Select:focus > SelectCurrent { background: $focus 35%; }
        #frame Input:disabled { background: $paper; opacity: 1; }
        #frame Input.at-fault, #frame Select.at-fault > SelectCurrent { background: $bad 40%; }
        Select:disabled { visibility: hidden; }
        #frame SelectOverlay { background: $bar; }
        #frame SelectOverlay > .option-list--option-highlighted {
            color: $paper;
            background: $title;
        }
        #note { width: 100%; height: 2; padding: 0 1; color: $dim; text-wrap: wrap; }
        #note.refusal { color: $bad; text-style: bold; }
        #note.spaced { margin-top: 1; }
        #buttons { height: 1; align-horizontal: right; }
        #buttons Button {
            width: 13;
            min-width: 0;
            margin: 0 1;
            color: $foreground;
            background: $chosen;
        }
        #buttons Button.-primary { color: $paper; background: $title; }
        #buttons Button:focus { text-style: bold reverse underline; }
    }
    """

    def __init__(self, form: Form) -> None:
        super().__init__()
        self.form = form
        self.widgets = {control: _widget_for(control) for control in form.controls}
        self.frame = VerticalScroll(id="frame", can_focus=False)
        self.note = Label(id="note", markup=False)
        self._subtitle = ""
        self._offered = {
            each: each.choices for each in form.controls if isinstance(each, ChoiceField)
        }

    def compose(self) -> ComposeResult:
        self.frame.border_title = Content(self.form.title)
        self.frame.styles.width = self.form.width
        with self.frame:
            for band in self.form.bands:
                yield Horizontal(*(self._grid(group, band) for group in band), classes="band")
            self.note.set_class(not self.form.groups[-1].title, "spaced")
            yield self.note
            yield Horizontal(*(self.widgets[each] for each in self.form.buttons), id="buttons")

    def _grid(self, group: Group, band: Sequence[Group]) -> Grid:
        cells = [
            Label(cell) if isinstance(cell, str) else self.widgets[cell] for cell in group.cells
        ]
        grid = Grid(*cells, classes="titled" if group.title else "plain")
        grid.border_title = group.title
        grid.styles.grid_size_columns = across = len(group.columns.split())
        grid.styles.grid_columns = group.columns
        if group.title:  # frames that stand side by side are as tall as each other
            grid.styles.height = max(each.rows for each in band) + 2
            for index, cell in enumerate(cells):  # or fields that touch would look like one
                cell.set_class(index // across % 2 == 1 and not isinstance(cell, Label), "striped")
        return grid

    def redraw(self) -> None:
        form = self.form
        for control, widget in self.widgets.items():
            widget.disabled = not control.enabled
            widget.set_class(control is form.at_fault, "at-fault")
            if isinstance(control, TextField) and isinstance(widget, Input):
                widget.value, widget.placeholder = control.shown, control.placeholder
                widget.selection = control.editor.selection
            elif isinstance(control, ChoiceField) and isinstance(widget, Select):
                if self._offered[control] != control.choices:
                    self._offered[control] = control.choices
                    widget.set_options(_options(control))
                widget.value, widget.expanded = control.index, control.expanded
            elif isinstance(control, ButtonField) and isinstance(widget, Button):
                widget.label = control.label
        current = self.widgets[form.current]
        if not (isinstance(current, Select) and current.expanded):  # then its list has the focus
            self.screen.set_focus(current, scroll_visible=False)
        current.scroll_visible(animate=False)
        if self._subtitle != form.subtitle:  # setting it paints the whole form again
            self._subtitle = form.subtitle
            self.frame.border_subtitle = Content(form.subtitle)
        self.note.update(form.error or form.current.help, layout=False)
        self.note.set_class(bool(form.error), "refusal")

    def click(self, at: Offset) -> str:
        """Move the cursor there. Returns the key that the click stands for, if any."""
        form = self.form
        current, widget = form.current, self.widgets[form.current]
        if isinstance(current, ChoiceField) and current.expanded:
            options = widget.query_one(OptionList)
            if options.content_region.contains_point(at):
                row = at.y - options.content_region.y + options.scroll_offset.y
                current.index = min(row, len(current.choices) - 1)
            return "enter"
        control = self._control_at(at)
        if not control:
            return ""
        form.go_to(control)
        if isinstance(control, TextField):
            field = self.widgets[control]
            control.put_cursor(at.x - field.content_region.x + field.scroll_offset.x)
            return ""
        return " "

    def _control_at(self, at: Offset) -> Control | None:
        if not self.frame.content_region.contains_point(at):
            return None
        under = (each for each, widget in self.widgets.items() if widget.region.contains_point(at))
        return next((each for each in under if each.enabled), None)


def _widget_for(control: Control) -> Widget:
    if isinstance(control, TextField):
        suggester = SuggestFromList(control.completions, case_sensitive=False)
        return Input(
            compact=True,
            select_on_focus=False,
            suggester=suggester if control.completions else None,
        )
    if isinstance(control, ChoiceField):
        return Select(_options(control), value=control.index, allow_blank=False, compact=True)
    assert isinstance(control, ButtonField)
    return Button(control.label, "primary" if control.primary else "default", compact=True)


def _options(field: ChoiceField) -> list[tuple[Content, int]]:
    return [(Content(choice), index) for index, choice in enumerate(field.choices)]
