FROM python:3.15-slim

WORKDIR /src
COPY pyproject.toml README.md LICENSE ./
COPY protocol protocol
COPY server server
COPY client_demo client_demo
RUN python -m pip install --no-cache-dir .
RUN WHIST_OFFLINE=/usr/share/whist whist offline

# A new volume takes its owner from this folder.
RUN useradd --uid 10001 --no-create-home whist && install -d -o whist /var/cache/whist /data
WORKDIR /data
VOLUME /data

ENV WHIST_HOST=0.0.0.0 WHIST_STORE=/data/tables.db NUMBA_CACHE_DIR=/var/cache/whist WHIST_OFFLINE=/usr/share/whist container=docker
# Compiles the bots' search for this processor. On another, the server does so as it first needs it.
USER 10001
RUN python -m whist_server.bots.search
# The entry point hands the disk to that user, and becomes them.
USER 0
COPY deploy/entrypoint.sh /usr/local/bin/
ENTRYPOINT ["sh", "/usr/local/bin/entrypoint.sh"]
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=15s CMD ["python", "-c", "import http.client, os, sys; server = http.client.HTTPConnection('127.0.0.1', int(os.getenv('WHIST_PORT') or os.getenv('PORT') or 8000)); server.request('GET', '/healthz'); sys.exit(server.getresponse().status != 200)"]
CMD ["whist", "serve"]
