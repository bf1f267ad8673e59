"""`python -m whist_server.bots.search` compiles the kernel now, so that no server has to."""

from .loops import fastest

fastest()
