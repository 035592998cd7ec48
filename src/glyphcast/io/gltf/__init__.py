"""The parts of a glTF document, for io/glb.py."""
