# One server, on port 8000:            docker compose up -d
# The same behind HTTPS:               echo DOMAIN=whist.example.org >> .env
#                                      docker compose --profile https up -d
# Two nodes on Valkey, on port 8080:   docker compose --profile nodes up -d proxy
#
# It needs Compose 2.24 or later. Any WHIST_... variable in .env reaches the servers, but for these:
#   WHIST_PORT          is the port on this machine; inside, a server always has 0.0.0.0:8000
#   WHIST_TRUST_PROXY   names proxies besides the Caddy of this file
#   WHIST_STORE         is for the single server; the nodes take NODES_STORE
# NODES_PORT moves the nodes' 8080.
name: short-whist

x-inside: &inside
  WHIST_HOST: 0.0.0.0
  WHIST_PORT: "8000"

x-server: &server
  build: .
  pull_policy: build # or `up` would run the old image after a `git pull`
  restart: unless-stopped
  init: true
  user: "10001"
  cap_drop: [ALL]
  env_file: [{ path: .env, required: false }]
  logging: &logging { driver: local } # which rotates its files

x-node: &node
  <<: *server
  profiles: [nodes]
  environment:
    <<: *inside
    WHIST_STORE: ${NODES_STORE:-redis://valkey:6379}
    WHIST_TRUST_PROXY: 172.29.87.3 ${WHIST_TRUST_PROXY:-}
    # What fits in the 1 GB of deploy/valkey.conf. Raise them together.
    WHIST_MAX_TABLES: ${WHIST_MAX_TABLES:-2500}
    WHIST_MAX_PLAYERS: ${WHIST_MAX_PLAYERS:-2500}
    WHIST_MAX_TOURNAMENTS: ${WHIST_MAX_TOURNAMENTS:-1000}
    WHIST_MAX_CLUBS: ${WHIST_MAX_CLUBS:-200}
    WHIST_MAX_TABLES_PER_ADDRESS: ${WHIST_MAX_TABLES_PER_ADDRESS:-100}
    WHIST_MAX_PLAYERS_PER_ADDRESS: ${WHIST_MAX_PLAYERS_PER_ADDRESS:-500}
  networks: [default, store]
  depends_on:
    valkey: { condition: service_healthy }

x-caddy: &caddy
  image: caddy:2-alpine
  restart: unless-stopped
  logging: *logging

services:
  whist:
    <<: *server
    # With a domain, the only way in from outside is through Caddy.
    ports: ["${DOMAIN:+127.0.0.1:}${WHIST_PORT:-8000}:8000"]
    environment:
      <<: *inside
      WHIST_PUBLIC_URL: ${WHIST_PUBLIC_URL:-${DOMAIN:+https://${DOMAIN}}}
      WHIST_TRUST_PROXY: ${DOMAIN:+172.29.87.2 }${WHIST_TRUST_PROXY:-}
    volumes: ["tables:/data"]

  https:
    <<: *caddy
    profiles: [https]
    ports: ["80:80", "443:443"]
    environment:
      DOMAIN: ${DOMAIN:-localhost}
      WHIST_TRUST_PROXY: ${WHIST_TRUST_PROXY:-}
    volumes: ["./deploy/https.Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    networks:
      default: { ipv4_address: 172.29.87.2 }
    depends_on: [whist]

  valkey:
    image: valkey/valkey:9-alpine
    profiles: [nodes]
    restart: unless-stopped
    logging: *logging
    command: [valkey-server, /etc/valkey.conf]
    volumes: ["./deploy/valkey.conf:/etc/valkey.conf:ro", "valkey:/data"]
    networks: [store]
    healthcheck:
      test: [CMD-SHELL, "valkey-cli ping | grep -q PONG"]
      interval: 2s
      start_period: 5m

  node1: *node
  node2: *node

  proxy:
    <<: *caddy
    profiles: [nodes]
    ports: ["${NODES_PORT:-8080}:8080"]
    environment:
      WHIST_TRUST_PROXY: ${WHIST_TRUST_PROXY:-}
    volumes: ["./deploy/nodes.Caddyfile:/etc/caddy/Caddyfile:ro"]
    networks:
      default: { ipv4_address: 172.29.87.3 }
    depends_on: [node1, node2]

networks:
  # The proxies have fixed addresses below the range that is handed out, so that the servers
  # believe their X-Forwarded-For and nobody else's.
  default:
    ipam:
      config: [{ subnet: 172.29.87.0/24, ip_range: 172.29.87.128/25 }]
  store:
    internal: true

volumes:
  tables:
  certificates:
  valkey:
