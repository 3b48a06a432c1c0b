<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.example</groupId>
  <artifactId>shop</artifactId>
  <version>1.0.0</version>

  <properties>
    <maven.compiler.release>25</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.cdk8s-ndb</groupId>
      <artifactId>cdk8s-ndb</artifactId>
      <version>0.0.0</version>
    </dependency>
  </dependencies>

  <!-- Until the package is published: mvn -Dndb.artifacts=CLONE/artifacts -->
  <repositories>
    <repository>
      <id>cdk8s-ndb</id>
      <url>file://${ndb.artifacts}/java</url>
    </repository>
  </repositories>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
    </plugins>
  </build>
</project>
