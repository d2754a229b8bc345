"""Where the GM approves the characters that players have made, or sends them back."""

from fastapi import APIRouter, Response

from kayo.errors import IllegalError
from kayo.table.reply import Reply
from kayo.text.words import sentence
from kayo.web.caller import Caller, TheGM
from kayo.web.forms import Form, answer, answer_with, text_of, value_in
from kayo.web.pages import page
from kayo.web.submissions import Submission, submissions

ROUTES = APIRouter(prefix="/approvals")


def _chosen(caller: Caller, form: Form) -> Submission:
    for submission in submissions(caller.site):
        if (submission.key, submission.digest()) == (text_of(form, "key"), text_of(form, "digest")):
            return submission
    raise IllegalError("That has been changed or taken back since this page was drawn. Look again.")


@ROUTES.get("")
async def approvals(caller: TheGM) -> Response:
    return page("approvals.html", caller, submissions=submissions(caller.site))


@ROUTES.post("/approve")
async def approve(caller: TheGM) -> Response:
    form = await caller.request.form()

    async def bring_in() -> Reply:
        return _chosen(caller, form).approve("overrule" in form)

    reply = await caller.once(form, f"approve {text_of(form, 'key')}", bring_in)
    caller.site.wake_the_gm()
    return answer_with(reply)


@ROUTES.post("/return")
async def send_back(caller: TheGM) -> Response:
    form = await caller.request.form()
    submission = _chosen(caller, form)
    submission.send_back(value_in(form, "reason", sentence))
    caller.site.wake_the_gm()
    return answer(f"{submission.draft.name} goes back to {submission.maker}.")
