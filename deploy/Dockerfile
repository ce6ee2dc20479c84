# Build from the top of the checkout: docker build -f deploy/Dockerfile .
FROM python:3.11-slim-bookworm

# LibreOffice converts .doc, RTF and ODT files.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-liberation libreoffice-writer \
    && rm -rf /var/lib/apt/lists/*

COPY requirements.txt /source/
RUN pip install --no-cache-dir --requirement /source/requirements.txt
COPY . /source
RUN pip install --no-cache-dir --no-deps /source

RUN useradd --create-home coldread && install -d -o coldread -m 700 /data
USER coldread
WORKDIR /home/coldread
ENV COLDREAD_DATA=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000

ENTRYPOINT ["coldread"]
CMD ["serve", "--host", "0.0.0.0"]
