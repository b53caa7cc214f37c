"""The Qt widgets. They draw the controller's view, and hand it commands."""
