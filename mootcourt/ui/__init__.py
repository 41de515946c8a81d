"""Navigation, and the widgets that pages share."""
