"""Unsaved work that is in no chart: an open dialog, or a translation that is being typed."""

import json
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, StringConstraints, TypeAdapter, ValidationError

from model.chart import Frozen, Id
from model.project.project_file import PROJECT_FILE, Project, parse_project, project_bytes
from model.refusal import Refusal
from model.storage.chart_file import stem_of
from model.storage.json_data import parse_json

_Path = Annotated[str, StringConstraints(min_length=1, max_length=32_767)]


class ProjectDraft(Frozen):
    kind: Literal["project"] = "project"
    root: _Path
    opened: str
    """The project file's text as the dialog found it."""
    edited: str

    @classmethod
    def of(cls, root: Path, opened: Project, edited: Project) -> "ProjectDraft":
        texts = [project_bytes(each).decode() for each in (opened, edited)]
        return cls(root=str(root), opened=texts[0], edited=texts[1])

    @property
    def title(self) -> str:
        return f"the settings of the project {Path(self.root).name}"

    def projects(self) -> tuple[Project, Project]:
        """As opened, and as edited."""
        file = Path(self.root, PROJECT_FILE)
        return parse_project(self.opened.encode(), file), parse_project(self.edited.encode(), file)


class TranslationDraft(Frozen):
    kind: Literal["translation"] = "translation"
    chart: _Path
    language: Id
    line: Id
    text: str

    @property
    def title(self) -> str:
        return f"a translation of {stem_of(Path(self.chart))} ({self.language})"


FormDraft = ProjectDraft | TranslationDraft


def form_bytes(draft: FormDraft) -> bytes:
    return json.dumps(draft.model_dump()).encode()


def parse_form(data: bytes, file: Path) -> FormDraft:
    adapter = TypeAdapter[FormDraft](Annotated[FormDraft, Field(discriminator="kind")])
    try:
        return adapter.validate_python(parse_json(data, file, "draft"))
    except ValidationError as error:
        raise Refusal("is not a draft that this Cuechart knows", file) from error
