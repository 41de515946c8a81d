"""RTF, through striprtf, which leaves out headers and footers."""

from striprtf.striprtf import rtf_to_text

from core.errors import MootcourtError
from core.text.files import File


def read_rtf(file: File) -> str:
    source = file.content.decode("cp1252", "replace").rstrip("\0 \t\r\n")
    try:
        text: str = rtf_to_text(source)
        # Beyond the basic plane, RTF writes a character as two halves.
        text = text.encode("utf-16", "surrogatepass").decode("utf-16")
    except (ValueError, LookupError) as error:
        raise MootcourtError(f"{file.name} is damaged.") from error
    marks = source.replace("\\\\", "").replace("\\{", "").replace("\\}", "")
    if not source.endswith("}") or ("\\bin" not in marks and marks.count("{") > marks.count("}")):
        raise MootcourtError(f"{file.name} is damaged: its end is missing.")
    return "\n\n".join(filter(None, map(str.strip, text.splitlines())))
