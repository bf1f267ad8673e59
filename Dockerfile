FROM python:3.13-slim

WORKDIR /src
COPY pyproject.toml README.md LICENSE ./
COPY protocol protocol
COPY server server
COPY client_demo client_demo
RUN python -m pip install --no-cache-dir .
RUN WHIST_OFFLINE=/usr/share/whist whist offline

# A new volume takes its owner from this folder.
RUN useradd --uid 10001 --no-create-home whist && install -d -o whist /var/cache/whist /data
USER 10001
WORKDIR /data
VOLUME /data

ENV WHIST_HOST=0.0.0.0 WHIST_PORT=8000 WHIST_STORE=/data/tables.db NUMBA_CACHE_DIR=/var/cache/whist WHIST_OFFLINE=/usr/share/whist
# Compiles the bots' search for this processor. On another, the server does so as it first needs it.
RUN python -m whist_server.bots.search
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=15s CMD ["python", "-c", "import http.client, os, sys; server = http.client.HTTPConnection('127.0.0.1', int(os.environ['WHIST_PORT'])); server.request('GET', '/healthz'); sys.exit(server.getresponse().status != 200)"]
CMD ["whist", "serve"]
