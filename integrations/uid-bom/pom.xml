<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <!-- It has no parent, so that importing it fixes no version but UidKit's own. -->
  <groupId>io.github.uidkit</groupId>
  <artifactId>uid-bom</artifactId>
  <version>${revision}</version>
  <packaging>pom</packaging>
  <name>UidKit bill of materials</name>
  <description>One version for all of UidKit's modules.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.github.uidkit</groupId>
        <artifactId>uid-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.uidkit</groupId>
        <artifactId>uid-worker-assigner</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.uidkit</groupId>
        <artifactId>uid-mongodb</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.uidkit</groupId>
        <artifactId>uid-store-testkit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.uidkit</groupId>
        <artifactId>uid-hibernate</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.uidkit</groupId>
        <artifactId>uid-micrometer</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.uidkit</groupId>
        <artifactId>uid-shardingsphere</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.uidkit</groupId>
        <artifactId>uid-spring-boot-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.uidkit</groupId>
        <artifactId>uid-server</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.uidkit</groupId>
        <artifactId>uid-client</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.uidkit</groupId>
        <artifactId>uid-spark</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.uidkit</groupId>
        <artifactId>uid-flink</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-deploy-plugin</artifactId>
        <version>3.2.0</version>
      </plugin>
      <!-- The version is set once, in .mvn/maven.config. This writes it into the POM that is installed or published. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>flatten-maven-plugin</artifactId>
        <version>1.8.0</version>
        <configuration>
          <flattenMode>resolveCiFriendliesOnly</flattenMode>
          <updatePomFile>true</updatePomFile>
          <outputDirectory>${project.build.directory}</outputDirectory>
        </configuration>
        <executions>
          <execution>
            <phase>package</phase>
            <goals><goal>flatten</goal></goals>
          </execution>
        </executions>
      </plugin>
      <!-- It has nothing to format here, but "mvn spotless:apply" looks the plugin up in every module. -->
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- With no parent, it must say for itself how it is published. -->
    <profile>
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.sonatype.central</groupId>
            <artifactId>central-publishing-maven-plugin</artifactId>
            <version>0.12.0</version>
            <extensions>true</extensions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
