"""Forms that swell from a seam in the plane z = 0: balloons and tubes.

`rim` rounds an outline, and `net` fills it with triangles. `inflate` or `tube` gives each point a
height and a normal, and `pieces` mirrors that into a solid. A surface with one height for each
point of the plane cannot fold, so the solid is valid whatever the heights are.
"""
