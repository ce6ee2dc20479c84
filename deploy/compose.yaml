# Settings go in deploy/.env; see docs/deployment.md.
name: coldread

x-coldread: &coldread
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgresql://coldread:${POSTGRES_PASSWORD:?Set it in deploy/.env}@database/coldread
    REDIS_URL: redis://broker/0
    # The port is published on loopback alone, so only this machine's proxy can reach it.
    COLDREAD_TRUSTED_PROXY: "*"
  volumes:
    - data:/data
  depends_on:
    broker:
      condition: service_started
    migrate:
      condition: service_completed_successfully

services:
  migrate:
    <<: *coldread
    command: [migrate]
    restart: "no"
    depends_on:
      database:
        condition: service_healthy

  web:
    <<: *coldread
    command: [serve, --host, 0.0.0.0, --no-worker]
    ports:
      - 127.0.0.1:8000:8000

  worker:
    <<: *coldread
    command: [worker]
    # Lets a model call that is already being paid for come back.
    stop_grace_period: 10m

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: coldread
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, coldread]
      interval: 2s
      retries: 30

  broker:
    image: redis:7
    restart: unless-stopped
    # It holds nothing that the database cannot send again.
    command: [redis-server, --save, ""]

volumes:
  data:
  database:
