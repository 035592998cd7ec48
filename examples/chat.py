"""python examples/chat.py [--window]: a chat that scrolls, with selection. It needs the gl extra.

Scroll with the wheel, and drag across a message to select. With no window, it does both by itself
and saves chat.png.
"""

import sys

import moderngl
import numpy as np
from PIL import Image

import glyphcast as gc
from glyphcast.gl import TextBatch, headless

SIZE = WIDTH, HEIGHT = 440, 720
PANE = LEFT, BOTTOM, RIGHT, TOP = 0, 68, WIDTH, HEIGHT - 68
MESSAGES = [
    ("Noor", "Good morning! The build for the festival is ready."),
    ("", "Great. Did the new menus make it in? I could not find them in last night's version."),
    ("Noor", "نعم، كل القوائم جاهزة في الإصدار 2.4 منذ الصباح"),
    ("Tamar", "The title screen now says ברוכים הבאים למשחק and the score stays on the left."),
    ("", "Perfect 🎉"),
    ("Arjun", "हिन्दी अनुवाद भी तैयार है।"),
    ("Yui", "日本語の字幕も確認しました 👍"),
    ("", "Then we ship on Friday. Thank you, all!"),
    ("Noor", "شكراً! See you there 🚀"),
]
COLORS = {"Noor": "#f5a97f", "Tamar": "#8bd5ca", "Arjun": "#eed49f", "Yui": "#f5bde6"}

if windowed := "--window" in sys.argv:
    import glfw

    glfw.init()
    glfw.window_hint(glfw.CONTEXT_VERSION_MAJOR, 3)
    glfw.window_hint(glfw.CONTEXT_VERSION_MINOR, 3)
    glfw.window_hint(glfw.OPENGL_PROFILE, glfw.OPENGL_CORE_PROFILE)
    glfw.window_hint(glfw.COCOA_RETINA_FRAMEBUFFER, False)
    glfw.window_hint(glfw.RESIZABLE, False)
    window = glfw.create_window(WIDTH, HEIGHT, "Chat", None, None)
    glfw.make_context_current(window)
    ctx = moderngl.create_context()
else:
    ctx = headless()
    ctx.simple_framebuffer(SIZE).use()

frame = TextBatch(mode="bitmap", color="#8a93ab")
frame.add("Release team", position=(20, HEIGHT - 32), size=18, weight=700, color="white")
frame.add("5 members, 4 online", position=(20, HEIGHT - 52), size=12)
entry = frame.add("Write a message…", position=(34, 29), size=15, width=372)
entry.set(background="#161923", padding=(18, 10), radius=20)

# The messages are set one under another. Scrolling only changes their offset.
pane = TextBatch(mode="bitmap", clip=PANE, anchor="top-left", size=16)
senders, bubbles, y = [], [], TOP - 12
for sender, text in MESSAGES:
    width = np.ptp(gc.layout(text, size=16, width=290).line_boxes[..., 0]) + 1
    if sender:
        senders.append(pane.add(sender, position=(20, y), size=12, color=COLORS[sender]))
        y -= 19
    x, background = (30, "#2a3042") if sender else (WIDTH - 30 - width, "#3566d6")
    bubble = pane.add(text, position=(x, y - 8), width=width, background=background)
    bubble.set(padding=(14, 8), radius=16)
    bubbles.append(bubble)
    y -= bubble.layout.height + 28
most_scroll = max(BOTTOM - y, 0)
scroll, pressed, start, marks = 0.0, None, 0, []


def scroll_by(pixels):
    global scroll
    scroll = min(max(scroll + pixels, 0), most_scroll)
    for label in senders + bubbles + marks:
        label.offset = 0, round(scroll)


def press(x, y):
    global pressed, start
    pressed = None
    drag(x, y)  # This takes away the marks, which lie on top.
    picked = pane.pick(x, y)
    pressed = picked if picked in bubbles else None
    start = pressed.caret_at(x, y) if pressed else 0


def drag(x, y):
    """Mark the selection. Each of its boxes is the panel of a label with nothing to read."""
    while marks:
        marks.pop().remove()
    if not pressed:
        return
    for low, high in pressed.layout.selection(start, pressed.caret_at(x, y)):
        mark = pane.add(" ", size=0.01, background="#6ea8ff66", offset=pressed.offset)
        mark.set(position=pressed.position[:2] + (low + high) / 2, padding=(high - low) / 2)
        marks.append(mark)


def draw():
    ctx.clear(0.13, 0.15, 0.2)
    ctx.clear(0.086, 0.098, 0.137, viewport=(LEFT, BOTTOM, RIGHT - LEFT, TOP - BOTTOM))
    pane.draw()
    frame.draw()


if windowed:

    def pointer():
        x, y_down = glfw.get_cursor_pos(window)
        return x, HEIGHT - y_down

    def on_button(window, button, action, modifiers):
        if action == glfw.PRESS:
            press(*pointer())

    glfw.set_scroll_callback(window, lambda _, across, up: scroll_by(-30 * up))
    glfw.set_mouse_button_callback(window, on_button)
    while not glfw.window_should_close(window):
        if glfw.get_mouse_button(window, glfw.MOUSE_BUTTON_LEFT):
            drag(*pointer())
        draw()
        glfw.swap_buffers(window)
        glfw.wait_events()
else:
    scroll_by(most_scroll)
    draw()
    left, bottom, right, top = bubbles[3].box
    press(left + 130, top - 18)
    drag(right - 60, top - 18)
    draw()
    Image.frombytes("RGB", SIZE, ctx.fbo.read(), "raw", "RGB", 0, -1).save("chat.png")
frame.release()
pane.release()
