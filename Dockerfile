FROM python:3.13-slim-trixie

# pg_dump and psql, for backup and restore. Their major version must be at least the server's.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --uid 10001 --home-dir /data trek \
    && install --directory --owner trek --mode 700 /data

COPY requirements.lock /tmp/
RUN pip install --no-cache-dir --no-deps -r /tmp/requirements.lock
RUN --mount=target=/source pip install --no-cache-dir --no-deps /source

USER trek
WORKDIR /data
ENV TREASURE_TREK_DATA=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["treasure-trek"]
CMD ["serve", "--host", "0.0.0.0"]
