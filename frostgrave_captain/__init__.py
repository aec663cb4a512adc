import moved_names  # noqa: F401
