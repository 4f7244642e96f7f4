"""The referee's screen: a module for each page."""
