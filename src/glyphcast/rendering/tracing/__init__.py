"""The parts of the ray tracer. Importing any of them needs the `raytrace` extra.

Mitsuba finds what each ray hits. All else is written here with Dr.Jit, whose arrays hold one value
for every ray: the Python runs once, and what it recorded is compiled and run on all cores.
"""
