import json
import subprocess
import sys

FAILING = """
import logging, structlog
from whist_server.cli.logs import configure_logs
configure_logs()
try:
    {}["QS"]
except KeyError:
    structlog.get_logger().exception("ours")
    logging.getLogger("asyncio").exception("Exception in callback play('QS')\\nhandle: QS")
"""


def test_an_exception_is_logged_by_its_type_and_place_since_its_text_may_name_a_card():
    log = subprocess.run(
        [sys.executable, "-c", FAILING], capture_output=True, text=True, check=True
    )
    lines = [json.loads(line) for line in log.stderr.splitlines()]
    assert [(line["error"], line["at"]) for line in lines] == [
        ("KeyError", ["<string>:6 <module>"])
    ] * 2
    assert "QS" not in log.stderr
