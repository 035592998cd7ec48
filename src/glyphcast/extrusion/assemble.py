"""Copying pieces into one mesh, at the speed of memory."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glyphcast.core.arrays import Ints, Points, Singles, batches, starts_of
from glyphcast.core.threads import require_memory, run_all
from glyphcast.extrusion.lift import GroupMesh
from glyphcast.io.surface import Faces

# All in vertices.
_BLOCK = 100_000  # written at a time: few enough for the cache, enough for joins to free the GIL
_STAMPED = 6_000  # a piece whose further copies have more than this is read once for all of them
_JOB = 200_000  # given to a thread

_Values = NDArray[Any]

SMALLER = "Split the text, lower the quality, or keep letters shared with a scene saved as GLB."


class _Block(NamedTuple):
    """Copies that lie together in the mesh: one run of pieces, repeated to fill them."""

    start: int  # into the copies, in the mesh's order
    run: int  # where the first run ends
    end: int


class Assembly:
    """The plan of a mesh: the order in which the copies of its pieces lie in its arrays."""

    def __init__(self, pieces: list[GroupMesh], which: Ints) -> None:
        table = np.frombuffer(b"".join([piece.counts for piece in pieces]), np.int64).reshape(-1, 4)
        uses = np.bincount(which, minlength=len(pieces))
        caps, walls, self.face_count, self.bodies = (uses @ table).tolist()
        self.vertex_count = caps + walls
        require_memory(32 * self.vertex_count + 12 * self.face_count, SMALLER)

        # Rare pieces come first, side by side; then all the copies of each common one.
        sizes = table[:, 0] + table[:, 1]
        common = ((uses - 1) * sizes > _STAMPED).nonzero()[0]
        self.order = np.arange(len(which))
        rare_count = len(which)
        if len(common):
            rank = np.zeros(len(pieces), np.min_scalar_type(len(common)))  # narrow sorts faster
            rank[common] = np.arange(1, len(common) + 1)
            self.order = rank[which].argsort(kind="stable")
            rare_count -= int(uses[common].sum())
        self.pieces, self.which = pieces, which[self.order]
        self.counts, self.sizes = table.take(self.which, 0), sizes[self.which]

        rare_runs = batches(self.sizes[:rare_count], _BLOCK)
        self.blocks = [_Block(run.start, run.stop, run.stop) for run in rare_runs]
        start = rare_count
        for count, size in zip(uses[common].tolist(), sizes[common].tolist()):
            per_block, end = _BLOCK // size + 1, start + count
            for first in range(start, end, per_block):
                self.blocks.append(_Block(first, first + 1, min(first + per_block, end)))
            start = end

    def arrays(
        self, origins: Points, size: float, corner: complex, span: complex, turns: Points | None
    ) -> tuple[Singles, Singles, Singles, Faces]:
        """Return the mesh's vertices, normals, UVs and faces.

        The caps' UVs cover a box whose top left is `corner`, and whose width and height are `span`.
        These and the copies' `origins` are in ems.
        """
        # One allocation is mapped with fewer and larger pages than four.
        n = self.vertex_count
        whole = np.empty(8 * n + 3 * self.face_count, np.float32)
        vertices, normals, uvs = whole[: 3 * n], whole[3 * n : 6 * n], whole[6 * n : 8 * n]
        faces = whole[8 * n :].view(np.uint32)
        arrays = vertices.reshape(-1, 3), normals.reshape(-1, 3), uvs.reshape(-1, 2)
        if not n:
            return *arrays, faces.reshape(-1, 3)
        xy = arrays[0][:, :2].view(np.complex64)[:, 0]

        origins, sizes, corners = origins[self.order], self.sizes, 3 * self.counts[:, 2]
        shifts = (origins * size).astype(np.complex64)
        firsts = starts_of(sizes).astype(np.uint32)
        corner_ends = np.add.accumulate(corners)
        # A copy's caps, then its walls. The caps' UVs are stored as x and y, to scale and shift.
        halves = self.counts[:, :2].ravel()
        uv_scales, uv_shifts = np.zeros((2, len(sizes), 2), np.complex64)
        uv_scales[:] = complex(1 / span.real, -1 / span.imag), 1 + 1j
        from_corner = origins - corner
        uv_shifts.real[:, 0] = from_corner.real / span.real
        uv_shifts.imag[:, 0] = from_corner.imag / -span.imag
        uv_scales, uv_shifts = uv_scales.ravel(), uv_shifts.ravel()
        if turns is not None:
            spins = np.ones((len(sizes), 2), np.complex64)
            spins[:, 0] = turns[self.order]

        def write(start: int, run: int, end: int) -> None:
            """Fill one block's share of the arrays, which are seen as a row for each run."""
            pieces = map(self.pieces.__getitem__, self.which[start:run].tolist())
            raw_xyz, raw_normals, raw_uvs, raw_faces, *_ = zip(*pieces)
            rows = (end - start) // (run - start)
            a, b = int(firsts[start]), int(firsts[end - 1]) + int(sizes[end - 1])

            def read(raw: tuple[bytes, ...], dtype: type = np.float32) -> Singles:
                return np.frombuffer(b"".join(raw), dtype)

            def spread(values: _Values, counts: Ints, per: int, end: int) -> _Values:
                """Repeat values, of which a copy has `per`, for each item that they apply to."""
                return values[per * start : per * end].repeat(counts[per * start : per * end])

            # Each step holds one temporary, so that the next reuses its memory.
            np.multiply(read(raw_xyz), size, out=vertices[3 * a : 3 * b].reshape(rows, -1))
            normals[3 * a : 3 * b].reshape(rows, -1)[...] = read(raw_normals)
            mapped, unscaled = uvs[2 * a : 2 * b].reshape(rows, -1), read(raw_uvs)
            if turns is not None:
                for vectors in (xy, arrays[1][:, :2].view(np.complex64)[:, 0]):
                    vectors[a:b] *= spread(spins[:, 0], sizes, 1, end)
                spun = spread(spins.ravel(), halves, 2, end).reshape(rows, -1)
                unscaled = (spun * unscaled.view(np.complex64)).view(np.float32)
            xy[a:b] += spread(shifts, sizes, 1, end)
            np.multiply(unscaled, spread(uv_scales, halves, 2, run).view(np.float32), out=mapped)
            del unscaled
            uvs[2 * a : 2 * b] += spread(uv_shifts, halves, 2, end).view(np.float32)
            into = faces[corner_ends[start] - corners[start] : corner_ends[end - 1]]
            if rows == 1:
                into[:] = read(raw_faces, np.uint32)
                into += spread(firsts, corners, 1, end)
            else:
                np.add(read(raw_faces, np.uint32), firsts[start:end, None], into.reshape(rows, -1))

        def write_all(blocks: list[_Block]) -> None:
            for start, run, end in blocks:
                if run == end:
                    write(start, run, end)
                    continue
                with np.errstate():  # which puts the buffer's size back
                    np.setbufsize(64)  # or numpy copies short rows to a buffer before using them
                    write(start, run, end)

        jobs: dict[int, list[_Block]] = {}
        for block in self.blocks:
            jobs.setdefault(int(firsts[block.start]) // _JOB, []).append(block)
        run_all("Assembling", write_all, list(jobs.values()))
        return *arrays, faces.reshape(-1, 3)
