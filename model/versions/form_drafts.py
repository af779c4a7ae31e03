"""Unsaved work that is in no chart: an open dialog, or a translation that is being typed."""

import json
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, ValidationError

from model.chart import Frozen, Id
from model.errors import InputError
from model.project.project_file import PROJECT_FILE, Project, parse_project, project_bytes
from model.storage.chart_file import stem_of
from model.storage.json_data import parse_json


class ProjectDraft(Frozen):
    kind: Literal["project"] = "project"
    path: str
    opened: str
    """The project file's text as the dialog found it."""
    edited: str

    @classmethod
    def of(cls, root: Path, opened: Project, edited: Project) -> "ProjectDraft":
        texts = [project_bytes(each).decode() for each in (opened, edited)]
        return cls(path=str(root), opened=texts[0], edited=texts[1])

    @property
    def title(self) -> str:
        return f"the settings of the project {Path(self.path).name}"

    def projects(self) -> tuple[Project, Project]:
        """As opened, and as edited."""
        file = Path(self.path, PROJECT_FILE)
        return parse_project(self.opened.encode(errors="replace"), file), parse_project(
            self.edited.encode(errors="replace"), file
        )


class TranslationDraft(Frozen):
    kind: Literal["translation"] = "translation"
    path: str
    language: Id
    line: Id
    text: str

    @property
    def title(self) -> str:
        return f"a translation of {stem_of(Path(self.path))} ({self.language})"


FormDraft = ProjectDraft | TranslationDraft


def form_bytes(draft: FormDraft) -> bytes:
    return json.dumps(draft.model_dump()).encode()


def parse_form(data: bytes, file: Path) -> FormDraft:
    adapter = TypeAdapter[FormDraft](Annotated[FormDraft, Field(discriminator="kind")])
    try:
        return adapter.validate_python(parse_json(data, file, "draft"))
    except ValidationError as error:
        raise InputError("is not a draft that this Cuechart knows", file) from error
