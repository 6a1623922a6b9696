"""Makes the README's moving picture from a demo. Needs pyte, pillow and DejaVu Sans Mono.

python3 docs/picture.py target/release/parlour tour docs/tour.gif
"""

import json
import subprocess
import sys

import pyte
from PIL import Image, ImageDraw, ImageFont

CELL_WIDTH, CELL_HEIGHT, FONT_SIZE, MARGIN = 9, 18, 15, 12
BACKGROUND, FOREGROUND = "#16181d", "#d8dce3"
SPEED = "1.4"
# Browsers slow a shorter frame down.
SHORTEST_FRAME_MS = 40
FONTS = [ImageFont.truetype(f"DejaVuSansMono{bold}.ttf", FONT_SIZE) for bold in ("", "-Bold")]
# Blocks are drawn as boxes, so that they meet. Each has its top and bottom, in halves of a cell.
BLOCKS = {"█": (0, 2), "▀": (0, 1), "▄": (1, 2)}


def render_screen(screen: pyte.Screen) -> Image.Image:
    size = (screen.columns * CELL_WIDTH + 2 * MARGIN, screen.lines * CELL_HEIGHT + 2 * MARGIN)
    image = Image.new("RGB", size, BACKGROUND)
    pen = ImageDraw.Draw(image)
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[row][column]
            x, y = MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT
            foreground = FOREGROUND if cell.fg == "default" else f"#{cell.fg}"
            background = BACKGROUND if cell.bg == "default" else f"#{cell.bg}"
            if cell.reverse:
                foreground, background = background, foreground
            pen.rectangle((x, y, x + CELL_WIDTH - 1, y + CELL_HEIGHT - 1), background)
            if cell.data in BLOCKS:
                top, bottom = (y + half * CELL_HEIGHT // 2 for half in BLOCKS[cell.data])
                pen.rectangle((x, top, x + CELL_WIDTH - 1, bottom - 1), foreground)
            elif cell.data != " ":
                pen.text((x, y), cell.data, foreground, FONTS[cell.bold])
    return image


def main(program: str, demo: str, file: str) -> None:
    command = [program, "demo", demo, "--speed", SPEED, "--strict", "--cast", "-"]
    cast = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    header, *events = map(json.loads, cast.splitlines())
    screen = pyte.Screen(header["width"], header["height"])
    stream = pyte.Stream(screen)
    frames: list[Image.Image] = []
    durations: list[int] = []
    shown_ms = 0
    for (_, _, text), (next_seconds, _, _) in zip(events, events[1:]):
        stream.feed(text)
        until_ms = round(100 * next_seconds) * 10
        if until_ms - shown_ms >= SHORTEST_FRAME_MS:
            frames.append(render_screen(screen))
            durations.append(until_ms - shown_ms)
            shown_ms = until_ms
    # One palette for all frames lets each keep only what has changed.
    samples = frames[:: max(1, len(frames) // 24)]
    sheet = Image.new("RGB", (frames[0].width, frames[0].height * len(samples)))
    for index, sample in enumerate(samples):
        sheet.paste(sample, (0, index * sample.height))
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(file, save_all=True, append_images=rest, duration=durations, loop=0, optimize=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
