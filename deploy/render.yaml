# Short Whist on Render, at https://NAME.onrender.com. Copy this file to the root of your own
# repository, and choose New, Blueprint in Render's dashboard. Render sets PORT.
services:
  - type: web
    name: short-whist
    runtime: docker
    plan: standard # the free plan can't have a disk
    healthCheckPath: /healthz
    disk:
      name: whist
      mountPath: /data
      sizeGB: 5
    envVars:
      # Render's proxy comes from these ranges. Its X-Forwarded-For ends with Cloudflare's and its own.
      - key: WHIST_TRUST_PROXY
        value: 10.0.0.0/8 127.0.0.1
      - key: WHIST_ADDRESS_HEADER
        value: CF-Connecting-IP
      # What fits on the disk.
      - key: WHIST_MAX_TABLES
        value: "10000"
      - key: WHIST_MAX_PLAYERS
        value: "10000"
      - key: WHIST_MAX_TOURNAMENTS
        value: "5000"
      - key: WHIST_MAX_CLUBS
        value: "1000"
