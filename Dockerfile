# See docs/deploying.md. tests/deploy/dockerfile.py runs these steps, and knows only the
# instructions and options that are used here.

FROM debian:12-slim AS build
WORKDIR /src
COPY deploy/install-packages deploy/packages.txt deploy/
RUN deploy/install-packages build package
COPY . .
ARG JOBS
ARG WERROR
RUN --mount=type=cache,target=/root/.cache/ccache make package

FROM debian:12-slim
# The user has a fixed number, by which Kubernetes can tell that it is not root.
RUN --mount=type=bind,from=build,source=/src/build,target=/mnt \
    groupadd --gid 10001 odeon \
    && useradd --uid 10001 --gid odeon --home-dir /var/lib/odeon --shell /usr/sbin/nologin odeon \
    && apt-get update \
    && DEBIAN_FRONTEND=noninteractive \
       apt-get install --yes --no-install-recommends ca-certificates /mnt/odeon_*.deb \
    && rm -r /var/lib/apt/lists/*
USER 10001:10001
ENV ODEON_DATA=/var/lib/odeon ODEON_LISTEN=0.0.0.0:50051 ODEON_HTTP=0.0.0.0:8080 ODEON_LOG=json
VOLUME /var/lib/odeon
EXPOSE 50051 8080
ENTRYPOINT ["odeon"]
CMD ["serve"]
