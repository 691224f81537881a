<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.uidkit</groupId>
    <artifactId>uidkit-parent</artifactId>
    <version>${revision}</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>uid-boot-lines</artifactId>
  <packaging>pom</packaging>
  <name>UidKit on other Spring Boot lines</name>
  <description>Runs the starter's tests on the other Spring Boot lines, under -Pfull. Not published.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
    <!-- The plain build runs nothing here, so -Pfull,rest leaves nothing out. -->
    <test.build>full</test.build>
    <test.tags>any() | none()</test.tags>
    <starter.tests>${maven.multiModuleProjectDirectory}/integrations/uid-spring-boot-starter/src/test</starter.tests>
    <hibernate.tests>${maven.multiModuleProjectDirectory}/integrations/uid-hibernate/src/test</hibernate.tests>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.uidkit</groupId>
      <artifactId>uid-spring-boot-starter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.github.uidkit</groupId>
      <artifactId>uid-test-servers</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <testResources>
      <testResource>
        <directory>${starter.tests}/resources</directory>
      </testResource>
    </testResources>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <!-- Maven gives a POM one class path, so each line has a POM that names its libraries and the tests that apply. -->
  <profiles>
    <profile>
      <id>full</id>
      <modules>
        <module>boot-2.7</module>
        <module>boot-3.1</module>
        <module>boot-3.3</module>
        <module>boot-4</module>
      </modules>
    </profile>
  </profiles>
</project>
