"""Reading what a browser sent: parts of the path, fields of a form, and uploaded files."""

from typing import IO

from starlette.datastructures import FormData, QueryParams, UploadFile
from starlette.requests import Request

from muster.app.inputs import number_in
from muster.files.reading import read_text
from muster.rules.dice import parse_totals
from muster.rules.errors import MusterError
from muster.typed import read_cash

MAX_PASTED = 200_000


class Fields:
    def __init__(self, request: Request, form: FormData | QueryParams) -> None:
        self.request = request
        self.form = form
        # Notices about the uploaded files, such as an encoding that had to be guessed.
        self.notices: list[str] = []

    def __getitem__(self, field: str) -> str:
        """Return a part of the path, or a field of the form or query. A missing one is empty."""
        value = self.request.path_params.get(field) or self.form.get(field, "")
        return value.replace("\r\n", "\n") if isinstance(value, str) else ""

    def each(self, field: str) -> list[str]:
        return [value for value in self.form.getlist(field) if value and isinstance(value, str)]

    @property
    def seen(self) -> list[str]:
        """The values of a draft's field that the sender has seen, and so may overwrite."""
        return [str(value).replace("\r\n", "\n") for value in self.form.getlist("seen")]

    def upload(self, field: str) -> str | None:
        file = self.form.get(field)
        if isinstance(file, UploadFile) and file.filename:
            encoding = self["encoding"]
            return read_text(file.file, file.filename, encoding=encoding, tell=self.notices.append)
        return None

    def backup_file(self) -> tuple[IO[bytes], str]:
        """Return the uploaded backup or export, and its name."""
        file = self.form.get("file")
        if not isinstance(file, UploadFile) or not file.filename:
            raise MusterError("Choose a campaign file, a backup or an export.", "file")
        return file.file, file.filename

    def pasted(self, too_long: str) -> str:
        """Return the uploaded `file`, or else the `text`. Past the limit, raise `too_long`."""
        uploaded = self.upload("file")
        if uploaded is not None and self["text"].strip():
            raise MusterError("You have both pasted text and chosen a file. Use only one.", "text")
        text = uploaded or self["text"]
        if len(text) > MAX_PASTED:
            raise MusterError(too_long, "text")
        return text

    def cash(self, field: str) -> int:
        try:
            return read_cash(self[field])
        except MusterError as error:
            raise MusterError(str(error), field) from None

    @property
    def dice(self) -> list[int]:
        return parse_totals(self["dice"])

    def serial(self, field: str) -> int:
        """Return a field that holds the number of a seat, a secret task or an entry of the log."""
        return number_in(self[field], 1, 10**9, field)
