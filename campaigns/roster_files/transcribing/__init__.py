"""Make a band agree with a listing. An import is a correction that starts from nothing."""
