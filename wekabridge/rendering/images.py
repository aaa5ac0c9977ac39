"""Charts as image files. No window opens, and pyplot's state is not changed."""

import io

from wekabridge import files
from wekabridge.errors import InputError
from wekabridge.rendering.report import DrawFunction

_IMAGE_FORMATS = ("png", "svg", "pdf")


def get_image_format(path: files.PathLike) -> str:
    """Return the image format that the extension of `path` names."""
    image_format = files.get_suffix(path).lstrip(".")
    if image_format not in _IMAGE_FORMATS:
        raise InputError(f"The name of an image file must end in .png, .svg or .pdf; got {path}.")
    return image_format


def render_image(draw: DrawFunction, image_format: str) -> bytes:
    """Return the content of an image file, with a figure that `draw` may resize."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    from wekabridge.rendering.charts.axes import add_resizable_axes

    figure = Figure(layout="constrained")
    FigureCanvasAgg(figure)
    draw(add_resizable_axes(figure))
    buffer = io.BytesIO()
    figure.savefig(buffer, format=image_format, dpi=150)
    return buffer.getvalue()


def save_image(draw: DrawFunction, path: files.PathLike) -> None:
    """Write an image file in the format that its extension names."""
    content = render_image(draw, get_image_format(path))
    with files.write_atomically(path) as file:
        file.write(content)
