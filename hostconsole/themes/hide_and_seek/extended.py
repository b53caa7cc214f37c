from hostconsole.engine.events import RoomEvent
from hostconsole.themes.hide_and_seek.modification import Modification


class ExtendedOpens(RoomEvent, frozen=True):
    joins = True


class Extended(Modification):
    """A longer list of spots. The lives and the die follow from the base rules."""

    key = "extended"
    announcement = ExtendedOpens()
    extra_spots = ("Shed", "Garage", "Kitchen", "Shower", "Behind the Sofa", "Laundry Room")
