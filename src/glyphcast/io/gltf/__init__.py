"""The parts of a glTF document, for formats/glb.py."""
