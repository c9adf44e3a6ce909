# A server on PostgreSQL and S3, and a daemon that can reach the server and nothing else of it.
# docs/operations.md has the steps.
name: ally

services:
  server:
    build: {context: .., dockerfile: deploy/Dockerfile, target: server}
    environment:
      ALLY_PUBLIC_URL: ${ALLY_PUBLIC_URL:-http://127.0.0.1:7700}
      ALLY_DATABASE_URL: postgresql://ally:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/ally
      ALLY_FILES_URL: s3://ally
      AWS_ENDPOINT_URL: http://s3:8333
      AWS_ALLOW_HTTP: "true"
      AWS_ACCESS_KEY_ID: ally
      AWS_SECRET_ACCESS_KEY: ${S3_SECRET:?set it in deploy/.env}
    ports: ["127.0.0.1:7700:7700"]
    networks: [front, stores]
    volumes: ["server:/home/ally"]
    depends_on:
      postgres: {condition: service_healthy}
      s3: {condition: service_healthy}
    restart: unless-stopped

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: ally
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    networks: [stores]
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, ally]
      interval: 5s
    restart: unless-stopped

  s3:
    image: chrislusf/seaweedfs:4.18
    command: [server, -dir=/data, -s3]
    environment:
      AWS_ACCESS_KEY_ID: ally
      AWS_SECRET_ACCESS_KEY: ${S3_SECRET:?set it in deploy/.env}
    networks: [stores]
    volumes: ["s3:/data"]
    healthcheck:
      # It is healthy once its bucket is there.
      test:
        - CMD-SHELL
        - printf 's3.bucket.create -name ally\n' | weed shell; printf 's3.bucket.list\n' | weed shell | grep -qw ally
      interval: 30s
      start_period: 60s
      start_interval: 3s
    restart: unless-stopped

  daemon:
    build: {context: .., dockerfile: deploy/Dockerfile, target: daemon}
    profiles: [daemon]
    environment:
      ALLY_MACHINE_NAME: container
    init: true
    networks: [front]
    volumes: ["daemon:/home/ally"]
    restart: unless-stopped

networks:
  front:
  stores: {internal: true}

volumes:
  server:
  postgres:
  s3:
  daemon:
