"""From light to the screen's colours, for each ray. These are the curves of tone.glsl."""

from glyphcast.rendering.tracing.jit import Float, Lanes, UInt, Vec4, dr


def tone_mapped(light: Lanes) -> Lanes:
    """Return linear light of any brightness as a linear colour from 0 to 1: see `tone.mapped`."""
    darkest = dr.clip(dr.min(light), 0, 0.08)
    color = light - (darkest - 6.25 * dr.square(darkest))
    peak = dr.maximum(dr.max(color), 0.76)
    new_peak = 1 - 0.0576 / (peak - 0.52)
    kept = 1 / (0.15 * (peak - new_peak) + 1)
    return color * (kept * new_peak / peak) + (1 - kept) * new_peak


def to_srgb(linear: Lanes) -> Lanes:
    """Return a linear colour as sRGB, cut off at 0 and 1."""
    linear = dr.clip(linear, 0, 1)
    curved = 1.055 * dr.power(dr.maximum(linear, 0.003), 1 / 2.4) - 0.055
    return dr.select(linear < 0.0031308, 12.92 * linear, curved)


def to_linear(srgb: Lanes) -> Lanes:
    """Return an sRGB colour as a linear one."""
    return dr.select(srgb < 0.04045, srgb / 12.92, dr.power((srgb + 0.055) / 1.055, 2.4))


def packed(rgba: Lanes) -> Lanes:
    """Return four numbers from 0 to 1 as the bytes of one whole number, with the first lowest."""
    red, green, blue, alpha = (UInt(255 * dr.clip(channel, 0, 1) + 0.5) for channel in rgba)
    return red | green << 8 | blue << 16 | alpha << 24


def unpacked(number: Lanes) -> Lanes:
    """Return the four numbers that were `packed`."""
    return Vec4(*(Float(number >> shift & 255) for shift in (0, 8, 16, 24))) / 255
