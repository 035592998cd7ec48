"""The parts of `rendering/sketch.py`, which draws a stage with no OpenGL."""
