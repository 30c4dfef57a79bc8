<?xml version="1.0" encoding="UTF-8"?>
<!-- Makes the adapter a CDI deployment, so that the server finds its health check. -->
<beans xmlns="https://jakarta.ee/xml/ns/jakartaee" version="4.0" bean-discovery-mode="annotated"/>
