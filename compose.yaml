# A server, with Redis and two workers for its bulk jobs: docker compose up --build
services:
  papersift:
    build: .
    init: true
    restart: unless-stopped
    # A PDF that has just begun may take 30 s.
    stop_grace_period: 40s
    ports: ["127.0.0.1:3000:3000"]
    environment:
      PAPERSIFT_REDIS: redis://redis:6379
      PAPERSIFT_ADMIN_TOKEN: ${PAPERSIFT_ADMIN_TOKEN:-}
    volumes: ["data:/data"]
    depends_on: [redis]

  worker:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 40s
    command: [worker, --redis, "redis://redis:6379"]
    # A worker has no port to ask.
    healthcheck: { disable: true }
    deploy: { replicas: 2 }
    depends_on: [redis]

  redis:
    image: redis:7-bookworm
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --maxmemory-policy, noeviction]
    volumes: ["redis:/data"]

volumes:
  data:
  redis:
