"""Finished objects made of lettering: logos, and text on a model."""
