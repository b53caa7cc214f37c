"""The console's parts that a game may never need. For a quick start, each loads on first use."""

from functools import cached_property
from typing import TYPE_CHECKING

from hostconsole.controller.state import State

if TYPE_CHECKING:
    from hostconsole.controller.history import History
    from hostconsole.controller.preferences import Preferences
    from hostconsole.controller.roster import Roster
    from hostconsole.controller.setup.editor import SetupEditor
    from hostconsole.controller.setup.free_game import FreeGameEditor
    from hostconsole.controller.setup.odds import Odds


class PartsOnDemand:
    state: State

    @property
    def setup(self) -> "SetupEditor":
        from hostconsole.controller.setup.editor import SetupEditor

        return SetupEditor(self.state.hosted)

    @cached_property
    def roster(self) -> "Roster":
        from hostconsole.controller.roster import Roster

        return Roster(self.state)

    @cached_property
    def free_game(self) -> "FreeGameEditor":
        from hostconsole.controller.setup.free_game import FreeGameEditor

        return FreeGameEditor(self.state)

    @cached_property
    def odds(self) -> "Odds":
        from hostconsole.controller.setup.odds import Odds

        return Odds(self.state)

    @cached_property
    def preferences(self) -> "Preferences":
        from hostconsole.controller.preferences import Preferences

        return Preferences(self.state)

    @cached_property
    def history(self) -> "History":
        from hostconsole.controller.history import History

        return History(self.state)
