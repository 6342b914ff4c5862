"""What a site says about a mainframe file, beyond what its copybook says."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

CodePage = Literal["cp037", "cp273", "cp500", "cp1026", "cp1047", "cp1140"]


def column_name(cobol_name: str) -> str:
    return cobol_name.lower().replace("-", "_")


def _listed(value: object) -> object:
    return [value] if isinstance(value, str | int | dict) else value


ItemName = Annotated[str, Field(min_length=1), AfterValidator(column_name)]
ItemNames = Annotated[tuple[ItemName, ...], BeforeValidator(_listed)]


class _Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)


class RecordTypes(_Strict):
    """Which of the items that share bytes a record holds, by the value of one field."""

    field: ItemName
    take: dict[str, ItemNames] = Field(min_length=1)
    # Types whose records give no row, such as a header's.
    skip: Annotated[tuple[str, ...], BeforeValidator(_listed)] = ()


class Layout(_Strict):
    copybook: Path
    code_page: CodePage = "cp037"
    # `variable` records each start with a record descriptor word (RDW).
    records: Literal["fixed", "variable"] = "fixed"
    # For fixed records that are longer than the copybook.
    record_length: int | None = Field(default=None, gt=0)
    record_types: Annotated[tuple[RecordTypes, ...], BeforeValidator(_listed)] = ()
    # Items of a REDEFINES that hold in every record, such as a date and its parts.
    in_every_record: ItemNames = ()
    # An OCCURS that gives a row for each occurrence.
    rows: ItemName | None = None
    # Whether the occurrences past a DEPENDING ON count take up bytes.
    unused_occurrences: Literal["omitted", "padded"] | None = None
    # "," under DECIMAL-POINT IS COMMA, which is in the program and not in the copybook.
    decimal_point: Literal[".", ","] | None = None
    control_characters: Literal["refuse", "blank", "keep"] = "refuse"
    # For programs compiled with TRUNC(BIN), whose COMP fields may outgrow their pictures.
    binary_beyond_picture: bool = False
    blank_as_zero: ItemNames = ()
    invalid_as_null: ItemNames = ()

    @model_validator(mode="after")
    def _length_is_for_fixed_records(self) -> Self:
        if self.record_length and self.records == "variable":
            raise ValueError("record_length is for fixed records")
        return self
