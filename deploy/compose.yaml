# Settings go in a file .env beside this one: DOMAIN=cards.example.org
# For PostgreSQL in place of SQLite, add COMPOSE_PROFILES=postgres and a POSTGRES_PASSWORD of your own.
name: cassino

x-service: &service
  restart: unless-stopped
  security_opt: [no-new-privileges:true]
  logging:
    driver: local # It rotates.

services:
  cassino:
    <<: *service
    build: { context: .., dockerfile: deploy/Dockerfile }
    command: [--public-url, "https://${DOMAIN:?Put DOMAIN=your.domain in deploy/.env}"]
    environment:
      CASSINO_DATABASE: ${POSTGRES_PASSWORD:+postgresql://cassino@postgres/cassino}
      PGPASSWORD: ${POSTGRES_PASSWORD:-}
      # Only Caddy can reach this container, and it replaces what a client says of its own address.
      FORWARDED_ALLOW_IPS: "*"
    volumes: [data:/data]
    cap_drop: [ALL]
    init: true
    depends_on:
      postgres: { condition: service_healthy, required: false }

  caddy:
    <<: *service
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN}
      UPSTREAM: cassino:8421
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE, DAC_OVERRIDE]

  postgres:
    <<: *service
    image: postgres:17
    profiles: [postgres]
    environment:
      POSTGRES_USER: cassino
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, cassino]
      interval: 5s

volumes:
  data:
  certificates:
  postgres:
