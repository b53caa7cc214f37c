"""The live link while it is on. Nothing here is loaded until the host connects."""
