"""A drawing as SVG. Text stays text, so any script shows in the viewer's own fonts."""

from html import escape

from stonecli.draw.shapes import SHINE_AT, SHINE_REACH, Box, Disc, Drawing, Shape, Text

_FONTS = "system-ui, 'Segoe UI', Helvetica, Arial, 'DejaVu Sans', sans-serif"


def svg_text(drawing: Drawing) -> str:
    width, height, title, shapes = drawing
    shaded = {_shading(shape): shape for shape in shapes if isinstance(shape, Disc) and shape.shine}
    gradients = (
        f'<radialGradient id="{name}" cx="{SHINE_AT}" cy="{SHINE_AT}" r="{SHINE_REACH}">'
        f'<stop stop-color="{disc.shine}"/><stop offset="1" stop-color="{disc.fill}"/>'
        "</radialGradient>"
        for name, disc in shaded.items()
    )
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="{_FONTS}">',
        f"<title>{escape(title)}</title>",
        f"<defs>{''.join(gradients)}</defs>",
        *map(_element, shapes),
        "</svg>",
    ]
    return "\n".join(lines) + "\n"


def _shading(disc: Disc) -> str:
    return f"stone-{str(disc.fill).lstrip('#')}"


def _element(shape: Shape) -> str:
    match shape:
        case Box(x, y, width, height, fill, corner):
            place = _attributes(x=x, y=y, width=width, height=height, rx=corner or None)
            return f'<rect {place} fill="{fill}"/>'
        case Disc():
            attributes = _attributes(
                cx=shape.x + 0.5,
                cy=shape.y + 0.5,
                r=round(shape.radius, 2),
                fill=f"url(#{_shading(shape)})" if shape.shine else shape.fill or "none",
                stroke=shape.stroke,
                stroke_width=round(shape.stroke_width, 2) or None,
                opacity=shape.opacity if shape.opacity < 1 else None,
            )
            return f"<circle {attributes}/>"
        case Text(x, y, text, size, fill, bold, anchor):
            attributes = _attributes(
                x=x,
                y=y,
                font_size=size,
                font_weight="bold" if bold else None,
                text_anchor=None if anchor == "start" else anchor,
                fill=fill,
            )
            return f"<text {attributes}>{escape(text)}</text>"


def _attributes(**values: object) -> str:
    given = ((name, value) for name, value in values.items() if value is not None)
    return " ".join(f'{name.replace("_", "-")}="{value}"' for name, value in given)
