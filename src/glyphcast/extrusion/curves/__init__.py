"""What text can follow: arcs, paths, cylinders and spheres."""
