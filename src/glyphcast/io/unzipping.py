"""Reading a ZIP, such as a 3MF, a workbook or a design, in no more memory than it says it takes."""

from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo


class UnusualZipError(ValueError):
    """A member that has a password, or a compression that none of those formats allows."""


class Archive(ZipFile):
    """A ZIP to read. No member unpacks to more than the size that is stated for it."""

    @property
    def unpacked_size(self) -> int:
        """The bytes of all its members together."""
        return sum(member.file_size for member in self.infolist())

    def open(self, name: str | ZipInfo, *arguments: Any, **keywords: Any) -> IO[bytes]:
        member = self._member(name)
        # Only these methods can be made to stop at the size that the member states.
        is_plain = member.compress_type in (ZIP_STORED, ZIP_DEFLATED)
        has_password = member.flag_bits & 1
        if has_password or not is_plain:
            raise UnusualZipError
        return super().open(member, *arguments, **keywords)

    def read(self, name: str | ZipInfo, pwd: bytes | None = None) -> bytes:
        with self.open(name) as file:
            return file.read(self._member(name).file_size + 1)

    def _member(self, name: str | ZipInfo) -> ZipInfo:
        return name if isinstance(name, ZipInfo) else self.getinfo(name)
