"""When a club next meets, and that as a calendar file."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from whist_protocol.clubs import Meeting

from ..refusal import Refusal

_WEEK = timedelta(weeks=1)
_YEARS = range(2000, 2200)


def first_start(meeting: Meeting) -> datetime:
    try:
        start = datetime.fromisoformat(meeting.start).replace(tzinfo=ZoneInfo(meeting.zone))
    except (LookupError, ValueError, OSError):
        start = None
    if start is None or start.year not in _YEARS:
        raise Refusal("bad_message", "There is no such date, time or time zone.", "bad_meeting")
    return start


def next_start(meeting: Meeting | None, now: float) -> int | None:
    """One that has begun is the next until it ends. A weekly one keeps its hour all year."""
    if meeting is None:
        return None
    start = first_start(meeting)
    earliest = datetime.fromtimestamp(now - 60 * meeting.minutes, start.tzinfo)
    if meeting.weekly and start <= earliest:
        start += _WEEK * ((earliest - start) // _WEEK + 1)
    return int(start.timestamp()) if start > earliest else None


def calendar_file(title: str, meeting: Meeting, uid: str, url: str, now: float) -> str:
    """The same `uid` makes a calendar replace the meeting that it has."""
    from icalendar import Calendar, Event  # slow to import, and a device has no use for it

    start, calendar, event = first_start(meeting), Calendar(), Event()
    calendar.add("prodid", "-//Short Whist//EN")
    calendar.add("version", "2.0")
    event.add("uid", uid)
    event.add("dtstamp", datetime.fromtimestamp(int(now), UTC))
    event.add("summary", title)
    event.add("url", url)
    event.add("dtstart", start)
    event.add("duration", timedelta(minutes=meeting.minutes))
    if meeting.weekly:
        event.add("rrule", {"freq": "weekly"})
    calendar.add_component(event)
    calendar.add_missing_timezones(start.date(), start.date() + 520 * _WEEK)
    return str(calendar.to_ical().decode())
