# From the repository's root: docker build -f deploy/Dockerfile --target server .

FROM node:22-bookworm-slim AS node

FROM python:3.12-slim-bookworm AS with-node
COPY --from=node /usr/local/bin/node /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules /usr/local/lib/node_modules
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm

FROM with-node AS build
WORKDIR /source
COPY requirements/run.txt requirements/
RUN python -m venv /opt/ally \
    && /opt/ally/bin/pip install --no-cache-dir --require-hashes --requirement requirements/run.txt
COPY . .
RUN /opt/ally/bin/pip install --no-cache-dir --no-deps --no-build-isolation .

# It runs engines, and holds nothing of the server's.
FROM with-node AS daemon
RUN apt-get update \
    && apt-get install --yes --no-install-recommends bubblewrap ca-certificates git ripgrep \
    && rm -r /var/lib/apt/lists/* \
    && useradd --create-home ally
COPY --from=build /opt/ally /opt/ally
ENV PATH=/opt/ally/bin:$PATH
USER ally
WORKDIR /home/ally
ENTRYPOINT ["ally"]
CMD ["daemon"]

FROM python:3.12-slim-bookworm AS server
RUN useradd --create-home ally
COPY --from=build /opt/ally /opt/ally
ENV PATH=/opt/ally/bin:$PATH ALLY_HOST=0.0.0.0
USER ally
WORKDIR /home/ally
EXPOSE 7700
HEALTHCHECK --interval=10s CMD ["python", "-c", "import httpx; httpx.get('http://127.0.0.1:7700/api/v1/health').raise_for_status()"]
ENTRYPOINT ["ally"]
CMD ["serve"]
