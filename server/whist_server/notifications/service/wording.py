"""What a call says. The service worker shows it as it comes."""

from msgspec import Struct

from ..decide import Call

WORDS = {
    "en": {
        "title": "Short Whist",
        "somebody": "Somebody",
        "waiting": "{} is waiting at the club’s table.",
        "turn": "It is your turn.",
        "ready": "The others are ready for the next deal.",
        "round": "Round {} has begun.",
    },
    "pl": {
        "title": "Wist",
        "somebody": "Ktoś",
        "waiting": "{} czeka przy klubowym stoliku.",
        "turn": "Twoja kolej.",
        "ready": "Pozostali czekają na następne rozdanie.",
        "round": "Zaczęła się runda {}.",
    },
}


class Message(Struct, frozen=True):
    title: str
    body: str
    lang: str
    path: str


def message(call: Call, language: str) -> Message:
    language = language if language in WORDS else "en"
    words = WORDS[language]
    body = words[call.kind].format(call.detail or words["somebody"])
    return Message(call.title or words["title"], body, language, call.path)
