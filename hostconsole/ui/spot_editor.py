from functools import partial

from hostconsole.controller import preferences
from hostconsole.controller.console import Console, Refusal
from hostconsole.controller.prompts import errands
from hostconsole.controller.view import Action, Stage, View
from hostconsole.ui.button_flow import ButtonFlow
from hostconsole.ui.panel import Panel
from hostconsole.ui.parts import label, pop_up, show_text
from hostconsole.ui.row_list import Row, RowList


class SpotEditor(Panel):
    def __init__(self, console: Console) -> None:
        super().__init__("Spots")
        self._console = console
        self._count = label(role="soft", wrap=False)
        self._list = RowList("Spots", ("ink", "soft"), 0, "No spots. Add some, or take a set.")
        self._summary = label(role="soft")
        self._buttons = ButtonFlow(lambda action: console.run(action.command), "small")
        self.corner.addWidget(self._count)
        self.body.addWidget(self._list, 1)
        self.body.addWidget(self._summary)
        self.body.addWidget(self._buttons)
        self._list.delete_pressed.connect(lambda: console.run(self.remove))
        self._list.doubleClicked.connect(lambda: console.run(self._rename))

    def show_view(self, view: View) -> None:
        if (spots := view.spots) is None:
            return
        self._count.setText(str(sum(not spot.is_closed for spot in spots.rows)))
        self._list.show_rows([Row((spot.name, spot.note), spot.is_closed) for spot in spots.rows])
        show_text(self._summary, spots.summary)
        actions = [Action("Add", partial(errands.add_spots, self._console))] if spots.can_add else []
        if view.stage is not Stage.OVER:
            actions.append(Action("Rename", self._rename))
        if view.stage is Stage.SETUP:
            actions += [
                Action("Remove", self.remove),
                Action("Up", partial(self.shift, -1)),
                Action("Down", partial(self.shift, 1)),
                Action("Sets…", self.show_sets),
            ]
        self._buttons.show_actions(actions)

    def remove(self) -> None:
        self._console.arranging.remove_spot(self._selected())

    def shift(self, by: int) -> None:
        place = self._selected()
        self._console.arranging.move_spot(place, place + by)
        self._list.select(place + by)

    def show_sets(self) -> None:
        console = self._console
        use = [
            Action(f"{name} ({len(spots)})", partial(console.arranging.replace_spots, spots))
            for name, spots in preferences.spot_sets(console).items()
        ]
        forget = [
            Action(f"Forget {name}", partial(preferences.delete_spot_set, console, name))
            for name in console.settings.spot_sets
        ]
        save = Action("Save these spots as a set…", partial(errands.save_spot_set, console))
        pop_up(
            self,
            self._buttons.mapToGlobal(self._buttons.rect().topLeft()),
            [use, [save, *forget]],
            console.run,
        )

    def _rename(self) -> None:
        errands.rename_spot(self._console, self._list.selected)

    def _selected(self) -> int:
        if (place := self._list.selected) is None:
            raise Refusal("Select a spot in the list first.")
        return place
