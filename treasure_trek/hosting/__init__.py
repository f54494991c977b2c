"""Starting, stopping and keeping an installation."""
