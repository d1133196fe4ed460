"""What is printed for each step, to show beside it."""

from kitgen import markup
from kitgen.editor.routes import ApiRequest, get
from kitgen.editor.session import Session
from kitgen.preview.piece_gallery import Json
from kitgen.rules.wording.step_lists import word_each_step
from kitgen.scenario.text_files.source_spans import span_of
from kitgen.words import Words


@get("forms/wording")
def wording(session: Session, _: ApiRequest) -> Json:
    """A step with an error has no entry. One that prints nothing has empty text."""
    with session.lock:
        project = session.project()
        problems = [*project.file_problems, *project.edition_problems]
        faulty = {problem.at[:2] for problem in problems if problem.severity == "error"}
        if any(problem.code == "too-big" for problem in problems):
            return {"steps": []}
        worded = [*word_each_step(project.edition, Words(project.scenario.phrases))]
    return {
        "steps": [
            {"path": span.path, "text": " ".join(markup.plain(line.text) for line in lines)}
            for step, lines in worded
            if step.at.file == str(session.source)
            and step.at[:2] not in faulty
            and (span := span_of(step.at))
        ]
    }
