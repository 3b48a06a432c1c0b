apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/instance: shop-db-c8b8558a
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: shop-db-c8b8558a
  name: shop-db-c8b8558a-ndb
  namespace: shop
spec:
  ingress:
    - from:
        - podSelector:
            matchExpressions:
              - key: cdk8s-ndb/role
                operator: NotIn
                values:
                  - metrics
                  - secrets
            matchLabels:
              cdk8s-ndb/cluster: shop-db-c8b8558a
  podSelector:
    matchExpressions:
      - key: cdk8s-ndb/role
        operator: In
        values:
          - mgmd
          - ndbmtd
    matchLabels:
      cdk8s-ndb/cluster: shop-db-c8b8558a
  policyTypes:
    - Ingress
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/instance: shop-db-c8b8558a
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: shop-db-c8b8558a
  name: shop-db-c8b8558a-config
  namespace: shop
data:
  config.ini: |
    [system]
    Name=7005f0be19-d1b100dc56-db2639deb8-c5ad96e969-2-158

    [ndb_mgmd default]
    DataDir=/var/lib/ndb

    [ndbd default]
    AutomaticThreadConfig=true
    HeartbeatIntervalDbDb=1500
    MaxNoOfAttributes=5000
    MaxNoOfOrderedIndexes=512
    MaxNoOfTables=512
    MaxNoOfUniqueHashIndexes=256
    NumCPUs=2
    TimeBetweenGlobalCheckpoints=250
    NoOfReplicas=2
    DataDir=/var/lib/ndb

    [mysqld default]
    ConnectBackoffMaxTime=200

    [tcp default]
    AllowUnresolvedHostnames=1

    [ndb_mgmd]
    NodeId=145
    HostName=shop-db-c8b8558a-mgmd-0
    PortNumber=1186
    ArbitrationRank=2

    [ndb_mgmd]
    NodeId=146
    HostName=shop-db-c8b8558a-mgmd-1
    PortNumber=1186
    ArbitrationRank=1

    [ndbd]
    NodeId=1
    HostName=shop-db-c8b8558a-ndbmtd-0-0
    ServerPort=11860

    [ndbd]
    NodeId=2
    HostName=shop-db-c8b8558a-ndbmtd-0-1
    ServerPort=11860

    [mysqld]
    NodeId=151
    Dedicated=1

    [mysqld]
    NodeId=152
    Dedicated=1

    [mysqld]
    NodeId=153
    Dedicated=1

    [mysqld]
    NodeId=154
    Dedicated=1

    [mysqld]
    NodeId=155
    Dedicated=1

    [mysqld]
    NodeId=156
    Dedicated=1

    [mysqld]
    NodeId=157
    Dedicated=1

    [mysqld]
    NodeId=158
    Dedicated=1

    [api]
    NodeId=254

    [api]
    NodeId=255
  my.cnf: |
    [mysqld]
    default_storage_engine=ndbcluster
    default_tmp_storage_engine=MEMORY
    disabled_storage_engines=InnoDB,MyISAM,ARCHIVE,CSV
    host_cache_size=0
    skip_log_bin
    loose_mysqlx=OFF
    secure_file_priv=NULL
    skip_name_resolve
    # 6a478a3647
---
apiVersion: v1
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/component: secrets
    app.kubernetes.io/instance: shop-db-c8b8558a
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: shop-db-c8b8558a
    cdk8s-ndb/role: secrets
  name: shop-db-c8b8558a-secrets
  namespace: shop
automountServiceAccountToken: false
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/component: secrets
    app.kubernetes.io/instance: shop-db-c8b8558a
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: shop-db-c8b8558a
    cdk8s-ndb/role: secrets
  name: shop-db-c8b8558a-secrets
  namespace: shop
rules:
  - apiGroups:
      - ""
    resourceNames:
      - shop-db-c8b8558a-mysqld-root-password
    resources:
      - secrets
    verbs:
      - get
      - create
      - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/component: secrets
    app.kubernetes.io/instance: shop-db-c8b8558a
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: shop-db-c8b8558a
    cdk8s-ndb/role: secrets
  name: shop-db-c8b8558a-secrets
  namespace: shop
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: shop-db-c8b8558a-secrets
subjects:
  - kind: ServiceAccount
    name: shop-db-c8b8558a-secrets
    namespace: shop
---
apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    app.kubernetes.io/component: secrets
    app.kubernetes.io/instance: shop-db-c8b8558a
    app.kubernetes.io/name: mysql-ndb-cluster
    app.kubernetes.io/version: 9.7.2
    cdk8s-ndb/cluster: shop-db-c8b8558a
    cdk8s-ndb/library-version: 0.0.0
    cdk8s-ndb/role: secrets
  name: shop-db-c8b8558a-secrets
  namespace: shop
spec:
  progressDeadlineSeconds: 86400
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      cdk8s-ndb/cluster: shop-db-c8b8558a
      cdk8s-ndb/role: secrets
  strategy:
    type: Recreate
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: secrets
      labels:
        app.kubernetes.io/component: secrets
        app.kubernetes.io/instance: shop-db-c8b8558a
        app.kubernetes.io/name: mysql-ndb-cluster
        cdk8s-ndb/cluster: shop-db-c8b8558a
        cdk8s-ndb/redundancy-level: "2"
        cdk8s-ndb/role: secrets
    spec:
      automountServiceAccountToken: true
      containers:
        - command:
            - bash
            - /opt/ndb/secrets.sh
          env:
            - name: NDB_POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: NDB_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: NDB_CLUSTER
              value: shop-db-c8b8558a
            - name: NDB_GRACE_SECONDS
              value: "5"
            - name: NDB_SECRETS
              value: shop-db-c8b8558a-mysqld-root-password
          image: container-registry.oracle.com/mysql/community-cluster:9.7.2
          imagePullPolicy: IfNotPresent
          lifecycle:
            preStop:
              exec:
                command:
                  - touch
                  - /run/ndb/leaving
          name: secrets
          readinessProbe:
            exec:
              command:
                - bash
                - /opt/ndb/probe.sh
                - readiness
            failureThreshold: 1
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests:
              cpu: 10m
              memory: 24Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          startupProbe:
            exec:
              command:
                - bash
                - /opt/ndb/probe.sh
                - startup
            failureThreshold: 2147483647
            periodSeconds: 1
            timeoutSeconds: 5
          volumeMounts:
            - mountPath: /opt/ndb
              name: ndb-scripts
            - mountPath: /run/ndb
              name: ndb-run
            - mountPath: /tmp
              name: ndb-tmp
      enableServiceLinks: false
      securityContext:
        fsGroup: 27
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 27
        runAsNonRoot: true
        runAsUser: 27
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: shop-db-c8b8558a-secrets
      terminationGracePeriodSeconds: 5
      volumes:
        - configMap:
            name: shop-db-c8b8558a-secrets-scripts-472bbffc38
          name: ndb-scripts
        - emptyDir: {}
          name: ndb-run
        - emptyDir: {}
          name: ndb-tmp
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: mgmd
    app.kubernetes.io/instance: shop-db-c8b8558a
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: shop-db-c8b8558a
    cdk8s-ndb/role: mgmd
  name: shop-db-c8b8558a-mgmd
  namespace: shop
spec:
  ports:
    - name: tcp-ndb
      port: 1186
      targetPort: tcp-ndb
  selector:
    cdk8s-ndb/cluster: shop-db-c8b8558a
    cdk8s-ndb/role: mgmd
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: mgmd
    app.kubernetes.io/instance: shop-db-c8b8558a
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: shop-db-c8b8558a
    cdk8s-ndb/role: mgmd
  name: shop-db-c8b8558a-mgmd-headless
  namespace: shop
spec:
  clusterIP: None
  ports:
    - name: tcp-ndb
      port: 1186
      targetPort: tcp-ndb
    - name: tcp-beacon
      port: 1187
      targetPort: tcp-beacon
  publishNotReadyAddresses: true
  selector:
    cdk8s-ndb/cluster: shop-db-c8b8558a
    cdk8s-ndb/role: mgmd
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: mgmd
    app.kubernetes.io/instance: shop-db-c8b8558a
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: shop-db-c8b8558a
    cdk8s-ndb/role: mgmd
  name: shop-db-c8b8558a-mgmd-0
  namespace: shop
spec:
  ports:
    - name: tcp-ndb
      port: 1186
      targetPort: tcp-ndb
    - name: tcp-beacon
      port: 1187
      targetPort: tcp-beacon
  publishNotReadyAddresses: true
  selector:
    statefulset.kubernetes.io/pod-name: shop-db-c8b8558a-mgmd-0
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: mgmd
    app.kubernetes.io/instance: shop-db-c8b8558a
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: shop-db-c8b8558a
    cdk8s-ndb/role: mgmd
  name: shop-db-c8b8558a-mgmd-1
  namespace: shop
spec:
  ports:
    - name: tcp-ndb
      port: 1186
      targetPort: tcp-ndb
    - name: tcp-beacon
      port: 1187
      targetPort: tcp-beacon
  publishNotReadyAddresses: true
  selector:
    statefulset.kubernetes.io/pod-name: shop-db-c8b8558a-mgmd-1
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  labels:
    app.kubernetes.io/component: mgmd
    app.kubernetes.io/instance: shop-db-c8b8558a
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: shop-db-c8b8558a
    cdk8s-ndb/role: mgmd
  name: shop-db-c8b8558a-mgmd
  namespace: shop
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      cdk8s-ndb/cluster: shop-db-c8b8558a
      cdk8s-ndb/role: mgmd
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  labels:
    app.kubernetes.io/component: mgmd
    app.kubernetes.io/instance: shop-db-c8b8558a
    app.kubernetes.io/name: mysql-ndb-cluster
    app.kubernetes.io/version: 9.7.2
    cdk8s-ndb/cluster: shop-db-c8b8558a
    cdk8s-ndb/library-version: 0.0.0
    cdk8s-ndb/role: mgmd
  name: shop-db-c8b8558a-mgmd
  namespace: shop
spec:
  podManagementPolicy: Parallel
  replicas: 2
  selector:
    matchLabels:
      cdk8s-ndb/cluster: shop-db-c8b8558a
      cdk8s-ndb/redundancy-level: "2"
      cdk8s-ndb/role: mgmd
  serviceName: shop-db-c8b8558a-mgmd-headless
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: mgmd
        linkerd.io/inject: disabled
      labels:
        app.kubernetes.io/component: mgmd
        app.kubernetes.io/instance: shop-db-c8b8558a
        app.kubernetes.io/name: mysql-ndb-cluster
        cdk8s-ndb/cluster: shop-db-c8b8558a
        cdk8s-ndb/redundancy-level: "2"
        cdk8s-ndb/role: mgmd
        sidecar.istio.io/inject: "false"
    spec:
      affinity:
        podAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: shop-db-c8b8558a
                    cdk8s-ndb/node-group: "0"
                    cdk8s-ndb/role: ndbmtd
                topologyKey: topology.kubernetes.io/zone
              weight: 15
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: shop-db-c8b8558a
                    cdk8s-ndb/role: mgmd
                topologyKey: kubernetes.io/hostname
              weight: 20
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: shop-db-c8b8558a
                    cdk8s-ndb/role: mgmd
                topologyKey: topology.kubernetes.io/zone
              weight: 10
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: shop-db-c8b8558a
                    cdk8s-ndb/role: ndbmtd
                topologyKey: kubernetes.io/hostname
              weight: 1
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: shop-db-c8b8558a
                    cdk8s-ndb/role: mysqld
                topologyKey: kubernetes.io/hostname
              weight: 1
      automountServiceAccountToken: false
      containers:
        - command:
            - bash
            - /opt/ndb/mgmd.sh
          env:
            - name: NDB_POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: NDB_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: NDB_CLUSTER
              value: shop-db-c8b8558a
            - name: NDB_GRACE_SECONDS
              value: "630"
            - name: NDB_REDUNDANCY
              value: "2"
            - name: NDB_MGMD_COUNT
              value: "2"
            - name: NDB_MGMD_PORT
              value: "1186"
            - name: NDB_NDBMTD_PORT
              value: "11860"
            - name: NDB_STAMP
              value: 7005f0be19-d1b100dc56-db2639deb8-c5ad96e969-2-158
            - name: NDB_FIRST_ID
              value: "145"
          image: container-registry.oracle.com/mysql/community-cluster:9.7.2
          imagePullPolicy: IfNotPresent
          lifecycle:
            preStop:
              exec:
                command:
                  - touch
                  - /run/ndb/leaving
          name: mgmd
          ports:
            - containerPort: 1186
              name: tcp-ndb
            - containerPort: 1187
              name: tcp-beacon
          readinessProbe:
            exec:
              command:
                - bash
                - /opt/ndb/probe.sh
                - readiness
            failureThreshold: 1
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests:
              cpu: 50m
              memory: 64Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          startupProbe:
            exec:
              command:
                - bash
                - /opt/ndb/probe.sh
                - startup
            failureThreshold: 2147483647
            periodSeconds: 1
            timeoutSeconds: 5
          volumeMounts:
            - mountPath: /opt/ndb
              name: ndb-scripts
            - mountPath: /run/ndb
              name: ndb-run
            - mountPath: /tmp
              name: ndb-tmp
            - mountPath: /var/lib/ndb
              name: data
            - mountPath: /etc/ndb
              name: ndb-config
      enableServiceLinks: false
      securityContext:
        fsGroup: 27
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 27
        runAsNonRoot: true
        runAsUser: 27
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 630
      volumes:
        - configMap:
            name: shop-db-c8b8558a-mgmd-scripts-4000a9d343
          name: ndb-scripts
        - emptyDir: {}
          name: ndb-run
        - emptyDir: {}
          name: ndb-tmp
        - configMap:
            items:
              - key: config.ini
                path: config.ini
            name: shop-db-c8b8558a-config
          name: ndb-config
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes:
          - ReadWriteOnce
        resources:
          requests:
            storage: 1Gi
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: ndbmtd
    app.kubernetes.io/instance: shop-db-c8b8558a
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: shop-db-c8b8558a
    cdk8s-ndb/role: ndbmtd
  name: shop-db-c8b8558a-ndbmtd-headless
  namespace: shop
spec:
  clusterIP: None
  ports:
    - name: tcp-ndb
      port: 11860
      targetPort: tcp-ndb
    - name: tcp-beacon
      port: 11861
      targetPort: tcp-beacon
  publishNotReadyAddresses: true
  selector:
    cdk8s-ndb/cluster: shop-db-c8b8558a
    cdk8s-ndb/role: ndbmtd
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: ndbmtd
    app.kubernetes.io/instance: shop-db-c8b8558a
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: shop-db-c8b8558a
    cdk8s-ndb/node-group: "0"
    cdk8s-ndb/role: ndbmtd
  name: shop-db-c8b8558a-ndbmtd-0-0
  namespace: shop
spec:
  ports:
    - name: tcp-ndb
      port: 11860
      targetPort: tcp-ndb
    - name: tcp-beacon
      port: 11861
      targetPort: tcp-beacon
  publishNotReadyAddresses: true
  selector:
    statefulset.kubernetes.io/pod-name: shop-db-c8b8558a-ndbmtd-0-0
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: ndbmtd
    app.kubernetes.io/instance: shop-db-c8b8558a
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: shop-db-c8b8558a
    cdk8s-ndb/node-group: "0"
    cdk8s-ndb/role: ndbmtd
  name: shop-db-c8b8558a-ndbmtd-0-1
  namespace: shop
spec:
  ports:
    - name: tcp-ndb
      port: 11860
      targetPort: tcp-ndb
    - name: tcp-beacon
      port: 11861
      targetPort: tcp-beacon
  publishNotReadyAddresses: true
  selector:
    statefulset.kubernetes.io/pod-name: shop-db-c8b8558a-ndbmtd-0-1
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  labels:
    app.kubernetes.io/component: ndbmtd
    app.kubernetes.io/instance: shop-db-c8b8558a
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: shop-db-c8b8558a
    cdk8s-ndb/node-group: "0"
    cdk8s-ndb/role: ndbmtd
  name: shop-db-c8b8558a-ndbmtd-0
  namespace: shop
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      cdk8s-ndb/cluster: shop-db-c8b8558a
      cdk8s-ndb/node-group: "0"
      cdk8s-ndb/role: ndbmtd
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  labels:
    app.kubernetes.io/component: ndbmtd
    app.kubernetes.io/instance: shop-db-c8b8558a
    app.kubernetes.io/name: mysql-ndb-cluster
    app.kubernetes.io/version: 9.7.2
    cdk8s-ndb/cluster: shop-db-c8b8558a
    cdk8s-ndb/library-version: 0.0.0
    cdk8s-ndb/node-group: "0"
    cdk8s-ndb/role: ndbmtd
  name: shop-db-c8b8558a-ndbmtd-0
  namespace: shop
spec:
  podManagementPolicy: Parallel
  replicas: 2
  selector:
    matchLabels:
      cdk8s-ndb/cluster: shop-db-c8b8558a
      cdk8s-ndb/node-group: "0"
      cdk8s-ndb/redundancy-level: "2"
      cdk8s-ndb/role: ndbmtd
  serviceName: shop-db-c8b8558a-ndbmtd-headless
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: ndbmtd
        linkerd.io/inject: disabled
      labels:
        app.kubernetes.io/component: ndbmtd
        app.kubernetes.io/instance: shop-db-c8b8558a
        app.kubernetes.io/name: mysql-ndb-cluster
        cdk8s-ndb/cluster: shop-db-c8b8558a
        cdk8s-ndb/node-group: "0"
        cdk8s-ndb/redundancy-level: "2"
        cdk8s-ndb/role: ndbmtd
        sidecar.istio.io/inject: "false"
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: shop-db-c8b8558a
                    cdk8s-ndb/node-group: "0"
                    cdk8s-ndb/role: ndbmtd
                topologyKey: kubernetes.io/hostname
              weight: 100
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: shop-db-c8b8558a
                    cdk8s-ndb/node-group: "0"
                    cdk8s-ndb/role: ndbmtd
                topologyKey: topology.kubernetes.io/zone
              weight: 100
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    statefulset.kubernetes.io/pod-name: shop-db-c8b8558a-mgmd-1
                topologyKey: kubernetes.io/hostname
              weight: 80
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    statefulset.kubernetes.io/pod-name: shop-db-c8b8558a-mgmd-1
                topologyKey: topology.kubernetes.io/zone
              weight: 80
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: shop-db-c8b8558a
                    cdk8s-ndb/role: ndbmtd
                topologyKey: kubernetes.io/hostname
              weight: 10
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: shop-db-c8b8558a
                    cdk8s-ndb/role: mgmd
                topologyKey: kubernetes.io/hostname
              weight: 1
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: shop-db-c8b8558a
                    cdk8s-ndb/role: mysqld
                topologyKey: kubernetes.io/hostname
              weight: 1
      automountServiceAccountToken: false
      containers:
        - command:
            - bash
            - /opt/ndb/ndbmtd.sh
          env:
            - name: NDB_POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: NDB_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: NDB_CLUSTER
              value: shop-db-c8b8558a
            - name: NDB_GRACE_SECONDS
              value: "600"
            - name: NDB_REDUNDANCY
              value: "2"
            - name: NDB_MGMD_COUNT
              value: "2"
            - name: NDB_MGMD_PORT
              value: "1186"
            - name: NDB_NDBMTD_PORT
              value: "11860"
            - name: NDB_FIRST_SQL_ID
              value: "151"
            - name: NDB_POOL_SIZE
              value: "1"
            - name: NDB_STAMP
              value: d1b100dc56
            - name: NDB_CHECKPOINT_SECONDS
              value: "5"
            - name: NDB_FIRST_ID
              value: "1"
          image: container-registry.oracle.com/mysql/community-cluster:9.7.2
          imagePullPolicy: IfNotPresent
          lifecycle:
            preStop:
              exec:
                command:
                  - touch
                  - /run/ndb/leaving
          name: ndbmtd
          ports:
            - containerPort: 11860
              name: tcp-ndb
            - containerPort: 11861
              name: tcp-beacon
          readinessProbe:
            exec:
              command:
                - bash
                - /opt/ndb/probe.sh
                - readiness
            failureThreshold: 1
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests:
              cpu: 250m
              memory: 1010Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          startupProbe:
            exec:
              command:
                - bash
                - /opt/ndb/probe.sh
                - startup
            failureThreshold: 2147483647
            periodSeconds: 1
            timeoutSeconds: 5
          volumeMounts:
            - mountPath: /opt/ndb
              name: ndb-scripts
            - mountPath: /run/ndb
              name: ndb-run
            - mountPath: /tmp
              name: ndb-tmp
            - mountPath: /var/lib/ndb
              name: data
      enableServiceLinks: false
      securityContext:
        fsGroup: 27
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 27
        runAsNonRoot: true
        runAsUser: 27
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 600
      topologySpreadConstraints:
        - labelSelector:
            matchLabels:
              cdk8s-ndb/cluster: shop-db-c8b8558a
              cdk8s-ndb/node-group: "0"
              cdk8s-ndb/role: ndbmtd
          maxSkew: 1
          nodeTaintsPolicy: Honor
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: DoNotSchedule
      volumes:
        - configMap:
            name: shop-db-c8b8558a-ndbmtd-scripts-c1473fba16
          name: ndb-scripts
        - emptyDir: {}
          name: ndb-run
        - emptyDir: {}
          name: ndb-tmp
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes:
          - ReadWriteOnce
        resources:
          requests:
            storage: 20Gi
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: mysqld
    app.kubernetes.io/instance: shop-db-c8b8558a
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: shop-db-c8b8558a
    cdk8s-ndb/role: mysqld
  name: shop-db-c8b8558a-mysqld
  namespace: shop
spec:
  ports:
    - name: mysql
      port: 3306
      targetPort: mysql
  selector:
    cdk8s-ndb/cluster: shop-db-c8b8558a
    cdk8s-ndb/role: mysqld
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: mysqld
    app.kubernetes.io/instance: shop-db-c8b8558a
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: shop-db-c8b8558a
    cdk8s-ndb/role: mysqld
  name: shop-db-c8b8558a-mysqld-admin
  namespace: shop
spec:
  ports:
    - name: mysql
      port: 3306
      targetPort: mysql
  selector:
    statefulset.kubernetes.io/pod-name: shop-db-c8b8558a-mysqld-0
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: mysqld
    app.kubernetes.io/instance: shop-db-c8b8558a
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: shop-db-c8b8558a
    cdk8s-ndb/role: mysqld
  name: shop-db-c8b8558a-mysqld-headless
  namespace: shop
spec:
  clusterIP: None
  ports:
    - name: mysql
      port: 3306
      targetPort: mysql
    - name: tcp-beacon
      port: 1188
      targetPort: tcp-beacon
  publishNotReadyAddresses: true
  selector:
    cdk8s-ndb/cluster: shop-db-c8b8558a
    cdk8s-ndb/role: mysqld
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: mysqld
    app.kubernetes.io/instance: shop-db-c8b8558a
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: shop-db-c8b8558a
    cdk8s-ndb/role: mysqld
  name: shop-db-c8b8558a-mysqld-0
  namespace: shop
spec:
  ports:
    - name: mysql
      port: 3306
      targetPort: mysql
    - name: tcp-beacon
      port: 1188
      targetPort: tcp-beacon
  publishNotReadyAddresses: true
  selector:
    statefulset.kubernetes.io/pod-name: shop-db-c8b8558a-mysqld-0
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  labels:
    app.kubernetes.io/component: mysqld
    app.kubernetes.io/instance: shop-db-c8b8558a
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: shop-db-c8b8558a
    cdk8s-ndb/role: mysqld
  name: shop-db-c8b8558a-mysqld
  namespace: shop
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      cdk8s-ndb/cluster: shop-db-c8b8558a
      cdk8s-ndb/role: mysqld
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  labels:
    app.kubernetes.io/component: mysqld
    app.kubernetes.io/instance: shop-db-c8b8558a
    app.kubernetes.io/name: mysql-ndb-cluster
    app.kubernetes.io/version: 9.7.2
    cdk8s-ndb/cluster: shop-db-c8b8558a
    cdk8s-ndb/library-version: 0.0.0
    cdk8s-ndb/role: mysqld
  name: shop-db-c8b8558a-mysqld
  namespace: shop
spec:
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      cdk8s-ndb/cluster: shop-db-c8b8558a
      cdk8s-ndb/redundancy-level: "2"
      cdk8s-ndb/role: mysqld
  serviceName: shop-db-c8b8558a-mysqld-headless
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: mysqld
      labels:
        app.kubernetes.io/component: mysqld
        app.kubernetes.io/instance: shop-db-c8b8558a
        app.kubernetes.io/name: mysql-ndb-cluster
        cdk8s-ndb/cluster: shop-db-c8b8558a
        cdk8s-ndb/redundancy-level: "2"
        cdk8s-ndb/role: mysqld
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: shop-db-c8b8558a
                    cdk8s-ndb/role: mysqld
                topologyKey: kubernetes.io/hostname
              weight: 50
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: shop-db-c8b8558a
                    cdk8s-ndb/role: mysqld
                topologyKey: topology.kubernetes.io/zone
              weight: 30
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: shop-db-c8b8558a
                    cdk8s-ndb/role: ndbmtd
                topologyKey: kubernetes.io/hostname
              weight: 2
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: shop-db-c8b8558a
                    cdk8s-ndb/role: mgmd
                topologyKey: kubernetes.io/hostname
              weight: 1
      automountServiceAccountToken: false
      containers:
        - command:
            - bash
            - /opt/ndb/mysqld.sh
          env:
            - name: NDB_POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: NDB_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: NDB_CLUSTER
              value: shop-db-c8b8558a
            - name: NDB_GRACE_SECONDS
              value: "120"
            - name: NDB_REDUNDANCY
              value: "2"
            - name: NDB_MGMD_COUNT
              value: "2"
            - name: NDB_MGMD_PORT
              value: "1186"
            - name: NDB_NDBMTD_PORT
              value: "11860"
            - name: NDB_FIRST_SQL_ID
              value: "151"
            - name: NDB_POOL_SIZE
              value: "1"
            - name: NDB_STAMP
              value: db2639deb8
            - name: NDB_MY_CNF_STAMP
              value: 6a478a3647
            - name: NDB_MYSQLD_PORT
              value: "3306"
            - name: NDB_ROOT_HOST
              value: "%"
            - name: NDB_DRAIN_SECONDS
              value: "15"
            - name: NDB_TIME_ZONES
              value: "1"
          image: container-registry.oracle.com/mysql/community-cluster:9.7.2
          imagePullPolicy: IfNotPresent
          lifecycle:
            preStop:
              exec:
                command:
                  - touch
                  - /run/ndb/leaving
          name: mysqld
          ports:
            - containerPort: 3306
              name: mysql
            - containerPort: 1188
              name: tcp-beacon
          readinessProbe:
            exec:
              command:
                - bash
                - /opt/ndb/mysqld-probe.sh
                - readiness
            failureThreshold: 2
            periodSeconds: 3
            timeoutSeconds: 5
          resources:
            requests:
              cpu: 250m
              memory: 729Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          startupProbe:
            exec:
              command:
                - bash
                - /opt/ndb/mysqld-probe.sh
                - startup
            failureThreshold: 2147483647
            periodSeconds: 1
            timeoutSeconds: 5
          volumeMounts:
            - mountPath: /opt/ndb
              name: ndb-scripts
            - mountPath: /run/ndb
              name: ndb-run
            - mountPath: /tmp
              name: ndb-tmp
            - mountPath: /var/lib/ndb
              name: data
            - mountPath: /etc/ndb
              name: ndb-config
            - mountPath: /etc/ndb-sql
              name: ndb-sql
            - mountPath: /etc/ndb-root
              name: ndb-root
            - mountPath: /etc/ndb-agent
              name: ndb-agent
      enableServiceLinks: false
      securityContext:
        fsGroup: 27
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 27
        runAsNonRoot: true
        runAsUser: 27
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 120
      volumes:
        - configMap:
            name: shop-db-c8b8558a-mysqld-scripts-ab117f062e
          name: ndb-scripts
        - emptyDir: {}
          name: ndb-run
        - emptyDir: {}
          name: ndb-tmp
        - configMap:
            items:
              - key: my.cnf
                path: my.cnf
            name: shop-db-c8b8558a-config
          name: ndb-config
        - configMap:
            name: shop-db-c8b8558a-sql
          name: ndb-sql
        - name: ndb-root
          secret:
            items:
              - key: password
                path: password
            secretName: shop-db-c8b8558a-mysqld-root-password
        - name: ndb-agent
          secret:
            items:
              - key: password
                path: password
            secretName: shop-db-c8b8558a-mysqld-root-password
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes:
          - ReadWriteOnce
        resources:
          requests:
            storage: 5Gi
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/instance: shop-db-c8b8558a
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: shop-db-c8b8558a
  name: shop-db-c8b8558a-sql
  namespace: shop
data:
  databases.sql: |
    -- f9ae780935
  ledger.sql: |
    CREATE DATABASE IF NOT EXISTS cdk8s_ndb;
    CREATE TABLE IF NOT EXISTS cdk8s_ndb.accounts (
      user VARBINARY(32) PRIMARY KEY, secret VARBINARY(510) NOT NULL, grants MEDIUMTEXT NOT NULL, lifetime BIGINT NOT NULL,
      salt VARBINARY(32) NOT NULL, fingerprint VARBINARY(64) NOT NULL DEFAULT '', changed_at BIGINT NOT NULL DEFAULT 0,
      hash VARBINARY(400), trimmed_hash VARBINARY(400), old_hash VARBINARY(400)) ENGINE=NDB CHARSET=utf8mb4;
    CREATE TABLE IF NOT EXISTS cdk8s_ndb.node_scripts (
      name VARBINARY(253) PRIMARY KEY, checksum VARBINARY(64) NOT NULL, body MEDIUMBLOB NOT NULL,
      worked BOOL NOT NULL DEFAULT 0, error VARBINARY(500) NOT NULL DEFAULT '') ENGINE=NDB;
    BEGIN;
    DELETE FROM cdk8s_ndb.accounts WHERE user NOT IN ('');
    DELETE FROM cdk8s_ndb.node_scripts WHERE name NOT IN ('');
    COMMIT;
    -- f9ae780935
---
apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    app.kubernetes.io/component: agent
    app.kubernetes.io/instance: shop-db-c8b8558a
    app.kubernetes.io/name: mysql-ndb-cluster
    app.kubernetes.io/version: 9.7.2
    cdk8s-ndb/cluster: shop-db-c8b8558a
    cdk8s-ndb/library-version: 0.0.0
    cdk8s-ndb/role: agent
  name: shop-db-c8b8558a-agent
  namespace: shop
spec:
  progressDeadlineSeconds: 86400
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      cdk8s-ndb/cluster: shop-db-c8b8558a
      cdk8s-ndb/role: agent
  strategy:
    type: Recreate
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: agent
      labels:
        app.kubernetes.io/component: agent
        app.kubernetes.io/instance: shop-db-c8b8558a
        app.kubernetes.io/name: mysql-ndb-cluster
        cdk8s-ndb/cluster: shop-db-c8b8558a
        cdk8s-ndb/redundancy-level: "2"
        cdk8s-ndb/role: agent
    spec:
      automountServiceAccountToken: false
      containers:
        - command:
            - bash
            - /opt/ndb/agent.sh
          env:
            - name: NDB_POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: NDB_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: NDB_CLUSTER
              value: shop-db-c8b8558a
            - name: NDB_GRACE_SECONDS
              value: "5"
            - name: NDB_REDUNDANCY
              value: "2"
            - name: NDB_MGMD_COUNT
              value: "2"
            - name: NDB_MGMD_PORT
              value: "1186"
            - name: NDB_NDBMTD_PORT
              value: "11860"
            - name: NDB_FIRST_SQL_ID
              value: "151"
            - name: NDB_POOL_SIZE
              value: "1"
            - name: NDB_STAMP
              value: 7005f0be19-d1b100dc56-db2639deb8-c5ad96e969-2-158
            - name: NDB_MY_CNF_STAMP
              value: 6a478a3647
            - name: NDB_MYSQLD_PORT
              value: "3306"
            - name: NDB_SQL_STAMP
              value: f9ae780935
          image: container-registry.oracle.com/mysql/community-cluster:9.7.2
          imagePullPolicy: IfNotPresent
          lifecycle:
            preStop:
              exec:
                command:
                  - touch
                  - /run/ndb/leaving
          name: agent
          readinessProbe:
            exec:
              command:
                - bash
                - /opt/ndb/probe.sh
                - readiness
            failureThreshold: 1
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests:
              cpu: 10m
              memory: 24Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          startupProbe:
            exec:
              command:
                - bash
                - /opt/ndb/probe.sh
                - startup
            failureThreshold: 2147483647
            periodSeconds: 1
            timeoutSeconds: 5
          volumeMounts:
            - mountPath: /opt/ndb
              name: ndb-scripts
            - mountPath: /run/ndb
              name: ndb-run
            - mountPath: /tmp
              name: ndb-tmp
            - mountPath: /etc/ndb-agent
              name: ndb-agent
            - mountPath: /etc/ndb-sql
              name: ndb-sql
            - mountPath: /etc/ndb-users
              name: ndb-users
      enableServiceLinks: false
      securityContext:
        fsGroup: 27
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 27
        runAsNonRoot: true
        runAsUser: 27
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 5
      volumes:
        - configMap:
            name: shop-db-c8b8558a-agent-scripts-3cd2be5f1b
          name: ndb-scripts
        - emptyDir: {}
          name: ndb-run
        - emptyDir: {}
          name: ndb-tmp
        - name: ndb-agent
          secret:
            items:
              - key: password
                path: password
            secretName: shop-db-c8b8558a-mysqld-root-password
        - configMap:
            name: shop-db-c8b8558a-sql
          name: ndb-sql
        - emptyDir: {}
          name: ndb-users
