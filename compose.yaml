# One server, on port 8000:            docker compose up -d
# The same behind HTTPS:               echo DOMAIN=whist.example.org >> .env
#                                      docker compose --profile https up -d
# Two nodes on Valkey, on port 8080:   docker compose --profile nodes up -d proxy
#
# Any WHIST_... variable in .env reaches the servers.
name: short-whist

x-server: &server
  build: .
  restart: unless-stopped
  init: true
  cap_drop: [ALL]
  env_file: [{ path: .env, required: false }]
  logging: &logging { driver: local } # which rotates its files

x-node: &node
  <<: *server
  profiles: [nodes]
  environment:
    WHIST_STORE: redis://valkey:6379
    WHIST_TRUST_PROXY: 172.29.87.3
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
    ports: ["${DOMAIN:+127.0.0.1:}8000:8000"]
    environment:
      WHIST_PUBLIC_URL: ${WHIST_PUBLIC_URL:-${DOMAIN:+https://${DOMAIN}}}
      WHIST_TRUST_PROXY: ${WHIST_TRUST_PROXY:-${DOMAIN:+172.29.87.2}}
    volumes: ["tables:/data"]

  https:
    <<: *caddy
    profiles: [https]
    ports: ["80:80", "443:443"]
    environment:
      DOMAIN: ${DOMAIN:-localhost}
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
    ports: ["8080:8080"]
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
