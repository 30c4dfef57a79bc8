<?xml version="1.0" encoding="UTF-8"?>
<!-- Serves the REST resources of all scenarios at /examples. They live beside their beans, in the EJB jar. -->
<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
  <servlet>
    <servlet-name>jakarta.ws.rs.core.Application</servlet-name>
    <async-supported>true</async-supported>
  </servlet>
  <servlet-mapping>
    <servlet-name>jakarta.ws.rs.core.Application</servlet-name>
    <url-pattern>/*</url-pattern>
  </servlet-mapping>
</web-app>
