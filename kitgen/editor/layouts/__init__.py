"""The editor's Layouts area: faces with their boxes, and the changes that a canvas makes."""
