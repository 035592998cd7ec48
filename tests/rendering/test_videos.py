"""Videos, as a decoder reads them."""

import struct

import av
import numpy as np
import pytest

import glyphcast as gc

FILM = {"animate": "spin", "duration": 0.4, "fps": 10, "pixels": (161, 91), "color": "#e04010"}


def decoded(path):
    """Return a video's frames. FFmpeg's own VP9 decoder drops alpha, so libvpx reads WebM."""
    with av.open(path) as container:
        [stream] = container.streams.video
        decoder = stream.codec_context
        if path.suffix == ".webm":
            decoder = av.CodecContext.create("libvpx-vp9", "r")
        frames = [frame for packet in container.demux(stream) for frame in decoder.decode(packet)]
        return [frame.to_ndarray(format="rgba", src_colorspace="ITU709") for frame in frames]


@pytest.mark.parametrize(("suffix", "alpha_error"), [(".webm", 1.0), (".mov", 0.05)])
def test_alpha_and_colour_survive_decoding(tmp_path, suffix, alpha_error):
    film = gc.render("Hi", background="none", **FILM)
    [path] = film.save(tmp_path / f"film{suffix}")
    drawn, read = np.array(list(film.frames()), int), np.array(decoded(path), int)
    assert read.shape == drawn.shape
    assert (drawn[..., 3].min(), drawn[..., 3].max()) == (0, 255)
    assert np.abs(read - drawn)[..., 3].mean() < alpha_error
    is_solid = drawn[..., 3] == 255
    assert np.abs((read - drawn)[is_solid, :3].mean(0)).max() < 3


@pytest.mark.parametrize("suffix", [".mp4", ".webm", ".mov"])
def test_an_opaque_film_is_the_same_each_time(tmp_path, suffix):
    film = gc.render("Hi", background_gradient="navy,teal", **FILM)
    [first], [second] = (film.save(tmp_path / f"{name}{suffix}") for name in "ab")
    assert first.read_bytes() == second.read_bytes()
    frame = decoded(first)[0].astype(int)
    assert np.abs(frame[:91, :161] - film.frame(0)).mean() < 3


def test_an_mp4_has_its_index_before_its_frames(tmp_path):
    film = gc.render("I", animate="spin", duration=8, fps=50, pixels=(16, 16), floor="none")
    [path] = film.save(tmp_path / "film.mp4")
    data, start, boxes = path.read_bytes(), 0, []
    while start < len(data):
        size, name = struct.unpack_from(">I4s", data, start)
        boxes.append(name)
        start += size
    assert boxes.index(b"moov") < boxes.index(b"mdat")
    assert len(decoded(path)) == 400


def test_an_mp4_refuses_a_gradient_that_fades_out(tmp_path):
    with pytest.raises(gc.GlyphcastError, match=r"\.webm or \.mov"):
        gc.render("Hi", background_gradient="navy,none", **FILM).save(tmp_path / "film.mp4")
